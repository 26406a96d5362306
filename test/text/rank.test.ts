import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { best, RankIndex } from '../../src/text/rank.ts';

test('rare terms, repeats and brevity each raise a score', () => {
  const index = new RankIndex();
  for (const text of ['a x y z', 'a x', 'a a', 'b x', 'x y']) index.add(text.split(' '));
  expect(best(index.score(new Map(Object.entries({ a: 1, b: 1 }))), 10)).toEqual([3, 2, 1, 0]);
});

test('removing documents leaves the scores of an index that never held them', async () => {
  const documents = fc.array(
    fc.record({
      terms: fc.array(fc.constantFrom(...'abcd'.split('')), { maxLength: 40, size: 'max' }),
      kept: fc.boolean(),
    }),
  );
  const query = new Map(Object.entries({ a: 1, b: 0.5 }));
  const property = fc.property(documents, (all) => {
    const [edited, fresh] = [new RankIndex(), new RankIndex()];
    for (const { terms } of all) edited.add(terms);
    all.forEach(({ terms, kept }, document) => (kept ? fresh.add(terms) : edited.remove(document, terms)));
    expect(edited.score(query).filter(Boolean)).toEqual(fresh.score(query).filter(Boolean));
  });
  await fc.assert(property, { seed: 1 });
});

test('best agrees with a stable sort', async () => {
  const property = fc.property(fc.array(fc.nat(9), { maxLength: 80, size: 'max' }), fc.nat(8), (scores, limit) => {
    const sorted = [...scores.keys()].filter((at) => scores[at]).sort((a, b) => scores[b] - scores[a]);
    expect(best(Float32Array.from(scores), limit)).toEqual(sorted.slice(0, limit));
  });
  await fc.assert(property, { seed: 1 });
});
