import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { credentialsFromToken } from '../../../src/channels/ilink/accounts.ts';

test('a token reads the same however it is pasted', async () => {
  const hex = fc.stringMatching(/^[0-9a-f]{8,40}$/);
  const quotes = fc.constantFrom(['', ''], ['"', '"'], ["'", "'"], ['“', '”'], [' \t', '\r\n']);
  const pasting = fc.record({ quotes, scheme: fc.constantFrom('', 'Bearer '), colon: fc.constantFrom(':', '：') });
  const property = fc.property(hex, hex, pasting, (bot, secret, { quotes: [open, close], scheme, colon }) => {
    expect(credentialsFromToken(`${open}${scheme}${bot}@im.bot${colon}${secret}${close}`)).toEqual({
      botId: `${bot}@im.bot`,
      token: `${bot}@im.bot:${secret}`,
    });
  });
  await fc.assert(property, { seed: 10 });
});

test('whatever is taken for a token is fit for a header', async () => {
  const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (pasted) => {
    expect(credentialsFromToken(pasted)?.token ?? 'refused').toMatch(/^[!-~]+$/);
  });
  await fc.assert(property, { seed: 10, numRuns: 500 });
});
