import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openTranscripts } from '../../src/store/transcript-files.ts';
import type { Entry, Positioned } from '../../src/store/transcript.ts';
import { tempFolder } from '../support/basics.ts';

const user = (text: string): Entry => ({ type: 'user', at: 1, inboxId: 1, text });
const texts = (entries: readonly Positioned[]) => entries.map(({ entry }) => ('text' in entry ? entry.text : ''));

async function written(...lines: string[]) {
  const folder = tempFolder();
  const transcripts = openTranscripts(folder);
  const transcript = await transcripts.open('s');
  for (const line of lines) transcript.append(user(line));
  await transcript.synced();
  return { transcripts, transcript, path: join(folder, 's.jsonl') };
}

test('entries of any size come back at the same positions, and can be paged backwards', async () => {
  const lines = ['你好\n😀', '长'.repeat(200_000), 'last'];
  const { transcripts, transcript } = await written(...lines);
  await transcript.close();
  const reopened = await transcripts.open('s');
  await reopened.close();
  expect(reopened.recent).toEqual(transcript.recent);
  expect(texts(await Array.fromAsync(transcripts.backwards('s')))).toEqual(lines.toReversed());
  expect(texts(await Array.fromAsync(transcripts.backwards('s', reopened.recent[1]!.position)))).toEqual([lines[0]]);
});

test('any lines read the same backwards, wherever the blocks of the file cut them', async () => {
  const line = fc.tuple(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }), fc.nat(30_000));
  const property = fc.property(fc.array(line, { maxLength: 8 }), async (pieces) => {
    const lines = pieces.map(([text, times]) => text.repeat(times));
    const { transcripts, transcript } = await written(...lines);
    await transcript.close();
    expect(await Array.fromAsync(transcripts.backwards('s'))).toEqual(transcript.recent.toReversed());
  });
  await fc.assert(property, { seed: 10, numRuns: 20 });
});

test('the last summary stands for what came before its position', async () => {
  const { transcripts, transcript } = await written('a', 'b', 'c');
  transcript.append({ type: 'summary', at: 2, text: 'one', keepFrom: transcript.recent[1]!.position });
  transcript.append({ type: 'summary', at: 3, text: 'two', keepFrom: transcript.recent[1]!.position });
  transcript.append(user('d'));
  await transcript.close();
  const reopened = await transcripts.open('s');
  await reopened.close();
  for (const each of [transcript, reopened])
    expect([each.summary?.text, texts(each.recent)]).toEqual(['two', ['c', 'd']]);
});

test('a last line cut at any byte spoils neither the lines before it nor the next', async () => {
  const { transcripts, transcript, path } = await written('whole', '断');
  await transcript.close();
  const bytes = readFileSync(path);
  for (let cut = transcript.recent[1]!.position; cut < bytes.length; cut++) {
    writeFileSync(path, bytes.subarray(0, cut));
    const resumed = await transcripts.open('s');
    resumed.append(user('next'));
    await resumed.close();
    expect(texts(resumed.recent)).toEqual(cut === bytes.length - 1 ? ['whole', '断', 'next'] : ['whole', 'next']);
    expect(await Array.fromAsync(transcripts.backwards('s'))).toEqual(resumed.recent.toReversed());
  }
});

test('a file saved with a BOM and CRLF reads the same', async () => {
  const { transcripts, transcript, path } = await written('a', 'b');
  await transcript.close();
  writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(texts(await Array.fromAsync(transcripts.backwards('s')))).toEqual(['b', 'a']);
});

test('a deleted session is empty, and an id cannot leave the folder', async () => {
  const { transcripts, transcript } = await written('a');
  await transcript.close();
  await transcripts.delete('s');
  expect(await Array.fromAsync(transcripts.backwards('s'))).toEqual([]);
  await expect(transcripts.open('../s')).rejects.toThrow('Not a session id');
});

test('a shortened entry leaves every position as it was, and none may grow', async () => {
  const { transcripts, transcript, path } = await written('first', '秘密 secret', 'last');
  await transcripts.shorten('s', (entry) => ('text' in entry && entry.text.includes('secret') ? user('') : undefined));
  await expect(transcripts.shorten('s', () => user('longer than it was'))).rejects.toThrow('cannot grow');
  transcript.append(user('more'));
  await transcript.close();
  const read = (await Array.fromAsync(transcripts.backwards('s'))).reverse();
  expect(texts(read)).toEqual(['first', '', 'last', 'more']);
  expect(read.map(({ position }) => position)).toEqual(transcript.recent.map(({ position }) => position));
  expect(readFileSync(path, 'utf8')).not.toContain('secret');
});
