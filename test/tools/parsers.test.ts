import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import type { Transcript } from '../../src/store/transcript.ts';
import { BoundedOutput } from '../../src/tools/commands/bounded-output.ts';
import { decodeText } from '../../src/tools/files/encoding.ts';
import { pageOf } from '../../src/tools/files/page.ts';
import { applyEdit } from '../../src/tools/files/text-edits.ts';
import { isKnownAddress } from '../../src/tools/known-addresses.ts';
import { readPlugin } from '../../src/tools/plugins/manifest.ts';
import { presentResult } from '../../src/tools/plugins/result.ts';
import { isSecretFile } from '../../src/tools/sensitive-files.ts';
import { mainText } from '../../src/tools/web/main-text.ts';
import { hitsOnPage } from '../../src/tools/web/result-pages.ts';
import { tempFolder } from '../support/basics.ts';
import { project } from './support.ts';

const SEEDED = { seed: 1 };
const madeOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, size: 'medium' });
const unix = (text: string) => text.replaceAll('\r\n', '\n');
const word = madeOf('a', 'b', '7');

test('text reads the same in UTF-8, and behind any byte order mark', async () => {
  const forms = fc.constantFrom(['utf8', false], ['utf8', true], ['utf-16le', true], ['utf-16be', true]);
  await fc.assert(
    fc.property(madeOf('a', ' ', '\r\n', 'é', '订', '一', '😀'), forms, (text, [encoding, addBOM]) => {
      expect(decodeText(iconv.encode(text, encoding, { addBOM })).text).toBe(text);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

test('pages, read one after the other, give the whole text', async () => {
  await fc.assert(
    fc.property(madeOf('a', '\n', '\r\n', '好', 'long'.repeat(2500)), fc.integer({ min: 1, max: 9 }), (text, limit) => {
      let whole = '';
      for (let line = 1; line;) {
        const [page, next] = pageOf(text, { line, limit }).split(/\n\[lines .*?(?:line=(\d+))?\]$/);
        whole += page;
        line = Number(next);
      }
      expect(unix(whole) === unix(text)).toBe(true);
    }),
    SEEDED,
  );
});

test('an edit replaces what it names and nothing else, whatever the line endings', async () => {
  const text = madeOf('a', '$&', '\n', '\r\n', '好');
  await fc.assert(
    fc.property(text, text, text, text, (before, inner, after, newText) => {
      const edited = applyEdit(`${before}<${inner}>${after}`, { oldText: `<${unix(inner)}>`, newText, all: false });
      expect(unix(edited)).toBe(unix(before + newText + after));
      expect([edited.startsWith(before), edited.endsWith(after)]).toEqual([true, true]);
    }),
    SEEDED,
  );
});

test("a command's output reads the same however it arrives, and is bounded", async () => {
  const read = (bytes: Buffer, size: number) => {
    const output = new BoundedOutput();
    for (let at = 0; at < bytes.length; at += size) output.add(bytes.subarray(at, at + size));
    return output.text();
  };
  await fc.assert(
    fc.property(madeOf('好', '\n', 'line\n'.repeat(200)), fc.integer({ min: 7, max: 20_000 }), (text, size) => {
      const bytes = Buffer.from(`first\n${text}\nlast`);
      expect(read(bytes, size)).toBe(read(bytes, bytes.length));
      expect(read(bytes, size)).toMatch(/^first\n[^]{0,16050}last$/);
    }),
    SEEDED,
  );
});

test('an address in a message is known, and no other is', async () => {
  const host = fc.constantFrom('example.com', 'Example.COM:8080', '例子.中国', 'xn--fsqu00a.com', '[2001:db8::1]');
  const around = fc.constantFrom(['see ', '.'], ['看看', '，谢谢'], ['(', ')'], ['"', '"'], ['', '\r\n']);
  await fc.assert(
    fc.property(host, word, around, word, (name, path, [before, after], more) => {
      const url = `https://${name}/${path}`;
      const transcript = { recent: [{ entry: { type: 'user', text: before + url + after } }] } as unknown as Transcript;
      const others = [url + more, `${url}?${more}`, `https://${more}.example.com/${path}`];
      expect([url, ...others].filter((each) => isKnownAddress(transcript, each))).toEqual([url]);
    }),
    SEEDED,
  );
});

test('a secret file is one in any folder, and under any spelling that opens it', async () => {
  const name = fc.mixedCase(
    fc.constantFrom('.env', '.env.local', 'id_rsa', 'site.pem', '.ssh/known', 'credentials.json'),
  );
  const ending = fc.constantFrom('', '.', ' . ', '::$DATA', '\u200d');
  await fc.assert(
    fc.property(word, fc.constantFrom('/', '\\'), name, ending, (folder, slash, secret, end) => {
      expect(isSecretFile(folder + slash + secret + end)).toBe(true);
      expect(isSecretFile(`${folder}${slash}${folder}.ts${end}`)).toBe(false);
    }),
    SEEDED,
  );
});

test('any plugin.json gives a plugin with an id, or with its problem', async () => {
  const folder = tempFolder();
  const read = async (text: string) => (writeFileSync(join(folder, 'plugin.json'), text), (await readPlugin(folder))!);
  const manifest = fc.dictionary(fc.constantFrom('id', 'name', 'description', 'config'), fc.jsonValue({ maxDepth: 2 }));
  await fc.assert(
    fc.property(manifest, fc.nat(), async (fields, cut) => {
      const json = JSON.stringify(fields, null, 2);
      const plugin = await read(json);
      expect(plugin).toMatchObject({ id: expect.stringMatching(/\S/), config: expect.any(Array) });
      expect(await read(`\uFEFF${json.replaceAll('\n', '\r\n')}`)).toEqual(plugin);
      expect((await read(json.slice(0, cut % json.length))).problem).toContain('plugin.json cannot be read');
    }),
    SEEDED,
  );
  expect((await read(JSON.stringify({ name: 'x'.repeat(300_000) }))).problem).toContain('over 256 kB');
});

test("a plugin's result sends only pictures that it names, each once", async () => {
  const item = fc.oneof(
    fc.constantFrom('a.png', 'b.JPG', '.env', { path: 'a.png' }, { file: 'c.txt' }),
    fc.jsonValue(),
  );
  const result = fc.dictionary(fc.constantFrom('path', 'images', 'files'), fc.oneof(item, fc.array(item)));
  await fc.assert(
    fc.property(result, async (fields) => {
      const sent: string[] = [];
      await presentResult(JSON.stringify(fields), async (path) => void sent.push(path));
      expect(sent.toSorted()).toEqual(['a.png', 'b.JPG'].filter((name) => sent.includes(name)));
      expect(fields.path !== 'a.png' || sent.includes('a.png')).toBe(true);
    }),
    SEEDED,
  );
});

test('a page keeps its text and its results, and loses its scripts, among any markup', async () => {
  const markup = madeOf('<div>', '</div>', '<b>', '</p>', '<li>', '<br>', '<td>', '&amp;', '<script>hidden()</script>');
  const sentence = 'The moon pulls the sea, twice a day, on every coast.';
  await fc.assert(
    fc.property(markup, word, (noise, path) => {
      const text = mainText(`<article><p>${sentence.repeat(12)}</p>${noise}</article>`);
      expect([text.includes(sentence), text.includes('hidden')]).toEqual([true, false]);
      const url = `https://example.com/${path}`;
      const link = `https://www.bing.com/ck/a?u=a1${Buffer.from(url).toString('base64url')}`;
      const hits = hitsOnPage('bing', `${noise}<li class="b_algo"><h2><a href="${link}">Tides</a></h2></li>`);
      expect(hits).toEqual([{ title: 'Tides', url, snippet: '' }]);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test('a glob with braces lists just the files that it names, and one with too many is refused', async () => {
  const [names, endings] = [
    ['a', 'b', 'c'],
    ['ts', 'md'],
  ];
  const paths = (some: string[], ends: string[]) => some.flatMap((name) => ends.map((end) => `${name}.${end}`)).sort();
  const p = await project({ files: Object.fromEntries(paths(names, endings).map((path) => [path, ''])) });
  await fc.assert(
    fc.property(fc.subarray(names, { minLength: 1 }), fc.subarray(endings, { minLength: 1 }), async (some, ends) => {
      expect(await p.text('list_files', { glob: `{${some.join()}}.{${ends.join()}}` })).toBe(
        paths(some, ends).join('\n'),
      );
    }),
    { ...SEEDED, numRuns: 20 },
  );
  expect(await p.text('list_files', { glob: '{a,b}'.repeat(40) })).toContain('over 100 patterns');
});

test('an edit that would make a file huge is refused before it is made', () => {
  const edit = { oldText: 'a', newText: 'b'.repeat(10_000), all: true };
  expect(() => applyEdit('a'.repeat(100_000), edit)).toThrow('at most 2 MB');
});
