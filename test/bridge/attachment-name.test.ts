import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { attachmentName } from '../../src/bridge/turns/chat-files.ts';

test('any file name becomes one that is safe on every system, and keeps its extension', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('../', '\\', 'C:', 'NUL', '. ', '😀'.repeat(99)),
  );
  const property = fc.property(fc.array(piece), fc.constantFrom('', 'a.pdf'), (pieces, ending) => {
    const name = attachmentName('7-1', { kind: 'file', name: pieces.join('') + ending, locator: '' });
    expect(name).toMatch(/^7-1-[^\p{Cc}<>:"/\\|?*]*[^\p{Cc}<>:"/\\|?*. ]$/u);
    expect(Buffer.byteLength(name)).toBeLessThan(255);
    expect(name.endsWith(ending.slice(1))).toBe(true);
  });
  await fc.assert(property, { seed: 10, numRuns: 500 });
});
