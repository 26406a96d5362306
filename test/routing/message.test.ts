import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMessage } from '../../src/routing/message.ts';
import { projectName } from '../../src/routing/names.ts';
import { ProfileBuilder } from '../../src/routing/profile.ts';
import { scoreProject } from '../../src/routing/score.ts';

const options = { seed: 5, numRuns: 300 };
const piece = fc.constantFrom('退款', 'refund ', 'OrderHub.ts ', '修一下', '<a ', '](', 'https://', '\r\n', '/', '.');
const text = fc.array(fc.oneof(piece, fc.string({ unit: 'binary', maxLength: 4 }))).map((pieces) => pieces.join(''));

test('any message scores from 0 to 1 against any name, README and file', async () => {
  const property = fc.property(text, text, text, text, (name, readme, path, message) => {
    const builder = new ProfileBuilder([name]);
    builder.addIntro(readme);
    builder.addPath(path);
    const { score } = scoreProject(readMessage(message), builder.build());
    expect(score >= 0 && score <= 1).toBe(true);
  });
  await fc.assert(property, options);
});

test('a project is found by its name with any separators, but not inside a longer name', async () => {
  const parts = fc.array(fc.stringMatching(/^zq[a-z]{1,5}$/), { minLength: 1, maxLength: 3 });
  const property = fc.property(parts, fc.constantFrom('-', '_', ' ', '.', ''), (words, separator) => {
    const { pattern } = projectName(words.join('-'))!;
    expect(pattern.test(`看看${words.join(separator).toUpperCase()}的问题`)).toBe(true);
    expect(pattern.test(`${words.join('-')}-admin`)).toBe(false);
  });
  await fc.assert(property, options);
});
