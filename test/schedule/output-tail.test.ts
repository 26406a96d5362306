import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { OutputTail } from '../../src/features/calls/output-tail.ts';

function tailOf(...pieces: string[]) {
  const tail = new OutputTail();
  for (const piece of pieces) tail.add(piece);
  return tail.text();
}

test('colours, marks of the shell and overwritten progress are dropped', () => {
  expect(tailOf('\x1b]633;C\x07\x1b[3', '1mred\x1b[0m\r\n10%\r100%\r\n\r\n')).toBe('red\n100%');
});

test('only the end of a long output is shown', () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index}\r\n`);
  expect(tailOf(...lines)).toBe(lines.slice(-15).join('').replaceAll('\r', '').trimEnd());
  expect(tailOf('x'.repeat(100_000))).toHaveLength(1001);
});

test('a key that begins above the shown lines is still hidden', () => {
  const key = `-----BEGIN PRIVATE KEY-----\r\n${'MIIEvQIBADANBg\r\n'.repeat(40)}-----END PRIVATE KEY-----\r\n`;
  expect(tailOf(key, 'done')).toBe('[redacted]\ndone');
});

test('whatever a terminal printed before, and however it is split, the last line shows and no control code does', async () => {
  const piece = fc.constantFrom('\x1b[31m', '\x1b]633;A\x07', '\r', '\n', '\b', '\0', '😀', 'word '.repeat(2000));
  const property = fc.property(fc.array(piece), fc.integer({ min: 3, max: 5000 }), (pieces, size) => {
    const printed = `${pieces.join('')}\r\n\x1b[32m3 passed\x1b[0m\r\n`;
    const tail = new OutputTail();
    for (let at = 0; at < printed.length; at += size) tail.add(printed.slice(at, at + size));
    expect(tail.text()).toMatch(/^[\P{Cc}\n]{0,993}3 passed$/u);
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});
