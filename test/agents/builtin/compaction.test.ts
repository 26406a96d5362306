import { describe, expect, test } from 'vitest';
import { compact, needsCompaction, summarize } from '../../../src/agents/builtin/compaction.ts';
import { assistant, call, never, result, user } from '../../models/support.ts';
import { setUpAgent } from './support.ts';

/** Four messages and about 550 tokens each. */
const turns = (count: number) =>
  Array.from({ length: count }, (_, turn) => [
    user(`question ${turn}`),
    assistant('', [call(`c${turn}`)]),
    result(`c${turn}`, '字'.repeat(500)),
    assistant(`answer ${turn}`),
  ]).flat();

test('it is needed at the threshold or near the window, when there is something to merge', async () => {
  const { transcript } = await setUpAgent(turns(10));
  expect(needsCompaction(transcript, 48_000)).toBe(false);
  expect(needsCompaction(transcript, 5000)).toBe(true);
  expect(needsCompaction(transcript, 48_000, 6000)).toBe(true);
  expect(needsCompaction((await setUpAgent(turns(4))).transcript, 1000)).toBe(false);
});

test('the cut falls between turns, the file stays whole, and a turn may run meanwhile', async () => {
  const { transcript, transcripts, models, server, stored, run } = await setUpAgent(turns(10));
  const gate = Promise.withResolvers<void>();
  server.reply({ text: 'They asked six things.', wait: gate.promise }, 'Meanwhile.');
  const compaction = compact(transcript, { model: models.route(), signal: never });
  const { lastUserText } = await server.nextRequest();
  transcript.append(user('quick one'));
  await run();
  gate.resolve();
  expect(await compaction).toEqual({ kind: 'compacted', mergedMessages: 24 });
  expect(lastUserText).toContain('answer 5');
  expect(lastUserText).not.toContain('question 6');
  expect([stored().at(0), stored().at(-1)]).toMatchObject([{ text: 'question 6' }, { text: 'Meanwhile.' }]);
  expect(await Array.fromAsync(transcripts.backwards('session'))).toHaveLength(43);
  transcript.append(user('and now'));
  await run();
  expect(server.requests.at(-1)?.messages[0]?.text).toContain('They asked six things.');
});

test.each([{ error: { status: 500 } }, {}])('a summary that comes as %j changes nothing', async (step) => {
  const { transcript, models, server } = await setUpAgent(turns(10));
  server.reply(step);
  expect(await compact(transcript, { model: models.route(), signal: never })).toMatchObject({ kind: 'failed' });
  expect(transcript.summary).toBeUndefined();
  expect(transcript.recent).toHaveLength(40);
});

test('a slow summary does not replace a newer one', async () => {
  const { transcript, models, server } = await setUpAgent(turns(10));
  const options = { model: models.route(), signal: never };
  const gate = Promise.withResolvers<void>();
  server.reply({ text: 'Old', wait: gate.promise }, 'New');
  const slow = compact(transcript, options);
  await server.nextRequest();
  for (const entry of turns(2)) transcript.append(entry);
  await compact(transcript, options);
  gate.resolve();
  await slow;
  expect(transcript.summary?.text).toBe('New');
});

test('summarize covers the earlier summary and all since, and stores nothing', async () => {
  const { transcript, models, server } = await setUpAgent(turns(10));
  const options = { model: models.route(), signal: never };
  server.reply('First', 'Whole');
  await compact(transcript, options);
  expect(await compact(transcript, options)).toEqual({ kind: 'nothing-to-merge' });
  expect(await summarize(transcript, options)).toBe('Whole');
  expect(server.requests[1]?.lastUserText).toMatch(/First[^]*answer 9/);
  expect(transcript.summary?.text).toBe('First');
});

describe('within a turn', () => {
  const small = { models: [{ id: 'chat', contextWindow: 4000 }] };

  test('the user does not wait while the window has room', async () => {
    const { run, server } = await setUpAgent([...turns(10), user('next')], { 'compaction.tokens': 1000 });
    await run();
    expect(server.requests).toHaveLength(1);
  });

  test('a history beyond a known window is summarized in parts that fit', async () => {
    const { run, server, transcript } = await setUpAgent([...turns(20), user('next')], {}, small);
    server.script = ({ toolNames }) => (toolNames.length ? 'Answer.' : 'Summary.');
    expect((await run()).text).toBe('Answer.');
    expect(transcript.summary?.text).toBe('Summary.');
    expect(server.rejections).toEqual([]);
  });

  test('an unknown window is found out from the refusal', async () => {
    const { run, server, settings, provider } = await setUpAgent([...turns(20), user('next')], {}, small);
    await settings.set('providers', [{ ...provider, models: [] }]);
    server.script = ({ toolNames }) => (toolNames.length ? 'Answer.' : 'Summary.');
    expect((await run()).text).toBe('Answer.');
    expect(server.requests.at(-1)?.messages[0]?.text).toContain('Summary.');
  });

  test('one turn that outgrows the window goes on with clipped results', async () => {
    const { run, server, tool, stored } = await setUpAgent([user('read all')], {}, small);
    tool.run = async () => ({ text: '字'.repeat(2500) });
    const read = { toolCalls: [{ name: 'read_file' }] };
    server.reply(read, read, 'Done.');
    expect((await run()).text).toBe('Done.');
    const sent = server.requests[2]!.messages.filter(({ role }) => role === 'tool');
    expect(sent.map(({ text }) => text.includes('left out'))).toEqual([true, false]);
    expect(stored()[2]).toMatchObject({ text: '字'.repeat(2500) });
  });

  test('a message that can never fit is refused, and does not block the next', async () => {
    const { run, transcript } = await setUpAgent([user('字'.repeat(9000))], {}, small);
    await expect(run()).rejects.toMatchObject({ fault: 'too-long' });
    transcript.append(user('shorter'));
    expect((await run()).text).toContain('shorter');
  });
});
