import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunk, finishedParagraphs, paragraphs } from '../../src/text/chunk.ts';
import { codeBlock, formatForChat } from '../../src/text/format.ts';

const unit = fc.constantFrom('- a\n', 'a\n\n', 'a b. ', '中😀', '\n', '> a\n', '|a|\n', '\n```\n', '[a', 'aaaaaaaa');
const longText = fc
  .array(fc.tuple(unit, fc.integer({ min: 1, max: 4000 })), { minLength: 3, maxLength: 7 })
  .map((runs) => runs.map(([text, times]) => text.repeat(times)).join(''));
const letters = (text: string) => text.replace(/[^\p{L}😀]/gu, '');

test('a text past the parse limit loses nothing on its way into parts that fit', async () => {
  await fc.assert(
    fc.property(longText, (text) => {
      const parts = chunk(formatForChat(text, 'markdown'), 1500);
      expect(parts.filter((part) => part.length > 1500 || !part.isWellFormed())).toEqual([]);
      expect(letters(parts.join(''))).toBe(letters(text));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('what was streamed of it is the start of its paragraphs, which hold all of it', async () => {
  await fc.assert(
    fc.property(longText, fc.nat(25_000), (text, length) => {
      const [finished, all] = [finishedParagraphs(text.slice(0, length)), paragraphs(text)];
      expect(all.slice(0, finished.length)).toEqual(finished);
      expect(letters(all.join(''))).toBe(letters(text));
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('what ends within the limit is formatted, and the rest stays as written', () => {
  const rest = `${'word '.repeat(9000)}\n\n###### late`;
  expect(formatForChat(`###### early\n\n${rest}`, 'markdown')).toBe(`**early**\n\n${rest}`);
});

test('code that crosses the limit is fenced in every part, and the words after it are not', () => {
  const text = `${codeBlock('rm *a* b\n'.repeat(6000), 'sh')}\n\n${'After. '.repeat(500)}`;
  const parts = chunk(formatForChat(text, 'markdown'), 1500);
  const unfenced = parts.map((part) => part.replace(/^```sh\n[^`]*```/, '')).join('');
  expect(unfenced.replace(/\s/g, '')).toBe('After.'.repeat(500));
});
