import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeBlock, formatForChat } from '../../src/text/format.ts';
import { blockTokens } from '../../src/text/markdown.ts';

describe('markdown style', () => {
  it.each([
    '## Plan\n\nSome **bold**, *italic*, ~~old~~ and `code`.',
    '- one\n  - nested\n- two',
    '3. three\n4. four',
    '> quoted\n>\n> twice',
    '```ts\nconst a = 1;\n\n  *b*\n```',
    '| a | b |\n| :--- | ---: |\n| 1 | 2 |',
    '[docs](https://example.com/a_(b)?q=中文) and https://example.com/a_b_c',
    '**注意：**这是重点',
    String.raw`\*not italic\* and \(x^2\)`,
    '[1]: https://example.com',
  ])('keeps %j', (text) => expect(formatForChat(text, 'markdown')).toBe(text));

  it.each([
    ['one\ntwo', 'one\n\ntwo'],
    ['\uFEFF# One\r\ntwo\r\n', '# One\n\ntwo'],
    ['- one\n  more', '- one\n\n  more'],
    ['**one\ntwo**', '**one two**'],
    ['##### Small', '**Small**'],
    ['*强调* 和 ***很强***', '强调 和 **很强**'],
    ['![chart](https://example.com/c.png)', '[chart](https://example.com/c.png)'],
    ['![dot](data:image/png;base64,AAAA)', 'dot'],
    ['[the parser](src/parse.ts)', 'the parser (src/parse.ts)'],
    ['- [x] done\n- [ ] open', '- ☑ done\n- ☐ open'],
    ['```\nnever closed', '```\nnever closed\n```'],
    ['Open C:\\Users\\me\\.ssh now', 'Open `C:\\Users\\me\\.ssh` now'],
    ['a | b\n-|-\n`x || y` | 1 | extra', '| a | b |  |\n| --- | --- | --- |\n| `x \\|\\| y` | 1 | extra |'],
  ])('rewrites %j', (text, expected) => expect(formatForChat(text, 'markdown')).toBe(expected));
});

it.each([
  ['# Title\n**注意：**这是 `code`\nnext', 'Title\n\n注意：这是 code\nnext'],
  ['| Name | Age |\n|-|-|\n| Li | 3 |\n| Wu | |', '• Name: Li; Age: 3\n• Name: Wu'],
  ['- a\n  - b\n\n1. c', '• a\n  • b\n\n1. c'],
  ['> said\n> so', '│ said\n│ so'],
  ['[docs](https://example.com)', 'docs ( https://example.com )'],
  ['```py\nif a:\n    b\n```', 'if a:\n    b'],
  [
    String.raw`C:\Users\_me\.ssh, \\server\share\_x, src\.env`,
    String.raw`C:\Users\_me\.ssh, \\server\share\_x, src\.env`,
  ],
])('plain style turns %j into readable text', (text, expected) => expect(formatForChat(text, 'plain')).toBe(expected));

describe.each(['markdown', 'plain'] as const)('%s style', (style) => {
  it.each([
    String.raw`C:\Program Files\app\main.exe`,
    'snake_case_name and __init__.py',
    'List<T> and <T> and <div class="a">',
    'a * b * c and 2*3*4',
    'src/**/*.ts and test/**/*.ts',
    'handlers[name](event)',
  ])('leaves %j alone', (text) => expect(formatForChat(text, style)).toBe(text));

  it('loses no text to deep nesting', () => {
    expect(formatForChat(`${'> '.repeat(500)}needle`, style)).toContain('needle');
    expect(formatForChat(`${'*a '.repeat(5000)}needle${' b*'.repeat(5000)}`, style)).toContain('needle');
  });
});

it('makes a code block that no content can leave', async () => {
  const content = fc.string({ unit: fc.constantFrom('`', '```', '~~~', '\n', ' ', 'a') });
  await fc.assert(
    fc.property(content, (text) => {
      expect(blockTokens(codeBlock(text)).map((token) => token.type)).toEqual(['fence']);
    }),
    { seed: 1, numRuns: 500 },
  );
});
