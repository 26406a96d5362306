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
