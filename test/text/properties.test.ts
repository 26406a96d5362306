import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, redactCode } from '../../src/text/redact.ts';
import { visibleText } from '../../src/text/visible.ts';

const options = { seed: 7, numRuns: 300 };
const prose = fc
  .array(fc.constantFrom('Look', 'at', 'line', '42', 'a.ts', '(twice)', '今天', '退款。', '😀', '\n'), { minLength: 1 })
  .map((words) => `So ${words.join(' ')} done.`);
const value = fc.stringMatching(/^[A-Za-z0-9]{24}7X$/);

test('a secret is masked wherever it stands, and the words around it are kept', async () => {
  const form = fc.constantFrom('sk-%', 'ghp_%', 'api_key = "%"', 'https://me:%@host/', 'Authorization: Bearer %');
  const property = fc.property(prose, form, value, prose, (before, shape, secret, after) => {
    for (const mask of [redact, redactCode]) {
      const masked = mask(`${before} ${shape.replace('%', secret)} ${after}`);
      expect(masked).toBe(`${before} ${shape.replace(/^(?:sk-|ghp_)%|%/, '[redacted]')} ${after}`);
    }
  });
  await fc.assert(property, options);
});

test('no line of a private key survives, however it is written out or cut short', async () => {
  const lines = fc.array(fc.stringMatching(/^[A-Za-z0-9+/]{64}$/), { minLength: 1, maxLength: 5 });
  const gap = fc.constantFrom('\n', '\r\n', '\n+', '\\n" +\n  "', '\nProc-Type: 4,ENCRYPTED\n');
  const property = fc.property(lines, gap, fc.boolean(), (body, separator, ends) => {
    const key = ['-----BEGIN RSA PRIVATE KEY-----', ...body, ends ? '-----END RSA PRIVATE KEY-----' : ''];
    for (const mask of [redact, redactCode]) expect(mask(`a ${key.join(separator)}`)).toBe('a [redacted]');
  });
  await fc.assert(property, options);
});

test('reasoning never shows, at any point of a growing answer', async () => {
  const tag = fc.constantFrom('think', 'thinking', 'tool_call');
  const property = fc.property(tag, prose, prose, fc.nat(), (name, hidden, answer, cut) => {
    const text = `<${name}>${hidden}</${name}>\n${answer}`;
    expect(visibleText(text)).toBe(answer);
    const soFar = visibleText(text.slice(0, 2 + (cut % text.length)), { isGrowing: true });
    expect(answer.startsWith(soFar)).toBe(true);
  });
  await fc.assert(property, options);
});
