import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chunk, finishedParagraphs, paragraphs, truncate } from '../../src/text/chunk.ts';
import { codeBlock, formatForChat } from '../../src/text/format.ts';

const FAMILY = '👨‍👩‍👧‍👦';
const WORDS = ['alpha', 'beta.', "don't", '你好。', FAMILY, '[a b. c](https://e.com/x)', '`x y`', '**very bold**'];
const sentence = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 40, size: 'max' })
  .map((words) => words.join(' '));
const rows = fc.array(fc.constantFrom('one', '  two()', 'three four'), { minLength: 1, maxLength: 40, size: 'max' });
const block = fc.oneof(
  sentence,
  sentence.map((text) => `- ${text}\n  - ${text}`),
  rows.map((lines) => codeBlock(lines.join('\n'), 'js')),
  rows.map((lines) => `| H | I |\n|-|-|\n${lines.map((line) => `| ${line} | 1 |`).join('\n')}`),
);
const answer = fc.array(block, { maxLength: 6 }).map((blocks) => formatForChat(blocks.join('\n\n'), 'markdown'));
const scraps = [
  '\n',
  '\n',
  '\n\n',
  ' ',
  '    ',
  '```',
  '~~~',
  '- ',
  '1',
  '. ',
  '> ',
  '# ',
  'a|b',
  '-|-',
  '===',
  'word',
  '😀',
];
const mess = fc.string({ unit: fc.constantFrom(...scraps), maxLength: 50, size: 'max' });
const count = (text: string, piece: string) => text.split(piece).length - 1;

describe('chunk', () => {
  it.each([
    [' \n', 10, []],
    ['One two three.\n\nFour. Five six.', 24, ['One two three.', 'Four. Five six.']],
    ['One two. Three four five', 20, ['One two.', 'Three four five']],
    ['第一句话。第二句话很长。', 9, ['第一句话。', '第二句话很长。']],
    [FAMILY.repeat(3), 25, [FAMILY.repeat(2), FAMILY]],
    ['abcdefgh', 5, ['abcde', 'fgh']],
    ['Hi.\n\nan abcdefghijklm', 12, ['Hi.\n\nan abcd', 'efghijklm']],
    ['an abcdefghijkl', 12, ['an', 'abcdefghijkl']],
    ['\u200B\u2060', 10, []],
    ['Run:\n\n```\naa bb cc dd ee ff gg hh\n```', 26, ['Run:\n\n```\naa bb cc dd\n```', '```\n ee ff gg hh\n```']],
    ['```js\none();\n  two();\nthree();\n```', 27, ['```js\none();\n  two();\n```', '```js\nthree();\n```']],
    ['> ```\n> aaaaaaaa\n> bbbbbbbb\n> ```', 26, ['> ```\n> aaaaaaaa\n> ```', '> ```\n> bbbbbbbb\n> ```']],
    ['|h|\n|-|\n|11111|\n|22222|', 18, ['|h|\n|-|\n|11111|', '|h|\n|-|\n|22222|']],
    ['- a\n  - b\n    - cccc\n    - dddd', 22, ['- a\n  - b\n    - cccc', '- dddd']],
  ])('cuts %j at %i', (text, maxChars, parts) => expect(chunk(text, maxChars)).toEqual(parts));

  it.each(['echo ', 'KEY=', 'curl https://e.com/'])('fills its parts with an overlong word after %j', (lead) => {
    const command = `${lead}${'a'.repeat(3500)}; echo END`;
    const parts = chunk(`Run this?\n\n${codeBlock(command, 'sh')}`, 1500);
    expect(parts.map((part) => part.length)).toEqual([1500, 1500, expect.any(Number)]);
    expect(parts.map((part) => part.replace(/```sh\n|\n```$/g, '')).join('')).toBe(`Run this?\n\n${command}`);
  });

  it('sends no code block that holds only white space', async () => {
    const piece = fc.tuple(fc.constantFrom('a', ' ', '\n'), fc.integer({ min: 1, max: 70 }));
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const code = `${pieces.map(([unit, times]) => unit.repeat(times)).join('')}a`;
        const parts = chunk(`\`\`\`\n${code}\n\`\`\``, 40);
        expect(parts.filter((part) => !part.includes('a') || part.length > 40)).toEqual([]);
        expect(count(parts.join(''), 'a')).toBe(count(code, 'a'));
      }),
      { seed: 5, numRuns: 500 },
    );
  });

  it('refuses a limit that holds nothing', () => expect(() => chunk('abc', 0)).toThrow(RangeError));

  it('keeps words, links and emoji whole, fences closed and rows under their header', async () => {
    await fc.assert(
      fc.property(answer, fc.integer({ min: 60, max: 400 }), (text, maxChars) => {
        const parts = chunk(text, maxChars);
        for (const part of parts) {
          expect(part.length).toBeLessThanOrEqual(maxChars);
          expect(count(part, '```')).toBe(2 * count(part, '```js'));
          expect(part.includes('| 1 |')).toBe(part.includes('| H | I |'));
        }
        for (const word of [...WORDS, 'two()']) expect(count(parts.join('\n'), word)).toBe(count(text, word));
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it('holds the limit and loses nothing, whatever the text', async () => {
    await fc.assert(
      fc.property(mess, fc.integer({ min: 2, max: 60 }), (text, maxChars) => {
        const parts = chunk(text, maxChars);
        expect(parts.filter((part) => part.length > maxChars || !part.trim() || !part.isWellFormed())).toEqual([]);
        const sent = parts.join('');
        let position = 0;
        for (const character of text.replace(/\s/g, '')) {
          position = sent.indexOf(character, position) + 1;
          expect(position).toBeGreaterThan(0);
        }
      }),
      { seed: 3, numRuns: 2000 },
    );
  });
});

describe('finishedParagraphs', () => {
  it.each([
    ['One.\n', []],
    ['One.\n\nTw', ['One.']],
    ['One.\n\n```\na\n\nb\n\n', ['One.']],
    ['```\na\n```\n\n', ['```\na\n```']],
    ['1. a\n\n2', []],
    ['1. a\n\nThen', ['1. a']],
  ])('of %j', (text, finished) => expect(finishedParagraphs(text)).toEqual(finished));

  it('only ever gives the start of the final paragraphs', async () => {
    await fc.assert(
      fc.property(mess, (text) => {
        const final = paragraphs(text);
        for (let length = 0; length <= text.length; length++) {
          const finished = finishedParagraphs(text.slice(0, length));
          expect(finished).toEqual(final.slice(0, finished.length));
        }
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

it('truncates by characters as a reader counts them', () => {
  expect(truncate('abc', 3)).toBe('abc');
  expect(truncate('abcd', 3)).toBe('ab…');
  expect(truncate(FAMILY.repeat(100), 100)).toBe(FAMILY.repeat(100));
  expect(truncate(FAMILY.repeat(101), 100)).toBe(`${FAMILY.repeat(99)}…`);
});
