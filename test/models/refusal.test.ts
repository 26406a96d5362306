import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusal } from '../../src/models/refusal.ts';

test('whatever a service says, the detail is one short line without the key', async () => {
  const key = 'k3yOfOurs';
  const words = fc.string({
    unit: fc.constantFrom(key, 'model ', '\n', '"', '{', '余额', 'x'.repeat(150)),
    size: 'medium',
  });
  const body = fc.oneof(
    words,
    fc.json(),
    words.map((message) => JSON.stringify({ error: { message } })),
  );
  await fc.assert(
    fc.property(fc.option(fc.integer({ min: 300, max: 599 }), { nil: undefined }), body, (status, text) => {
      const { detail } = refusal({ ref: 'a/b', key }, status, text);
      expect(detail).toMatch(/^.{0,200}$/);
      expect(detail).not.toContain(key);
    }),
    { seed: 1, numRuns: 300 },
  );
});
