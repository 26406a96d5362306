import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Store } from '../../src/store/store.ts';
import { tempFolder } from '../support/basics.ts';
import { NOTES, openNotes } from './support.ts';

const MIGRATIONS = [...NOTES, 'CREATE TABLE tags (note INTEGER PRIMARY KEY REFERENCES notes ON DELETE CASCADE)'];
const LOOKUPS = ['SELECT * FROM notes WHERE id = ?', 'SELECT note FROM tags WHERE note = ?'];
const IDS = [1, 2, 3];

type Change = { sql: string; params: (number | string)[] } | { changes: Change[]; fails: boolean };

const id = fc.constantFrom(...IDS);
const statement = (sql: string, ...params: fc.Arbitrary<number | string>[]) =>
  fc.record({ sql: fc.constant(sql), params: fc.tuple(...params) });
const { change } = fc.letrec<{ change: Change }>((tie) => ({
  change: fc.oneof(
    { maxDepth: 3 },
    statement('INSERT OR REPLACE INTO notes VALUES (?, ?)', id, fc.string()),
    statement('UPDATE notes SET body = ? WHERE id = ?', fc.string(), id),
    statement('INSERT OR IGNORE INTO tags SELECT id FROM notes WHERE id = ?', id),
    statement('DELETE FROM notes WHERE id = ?', id),
    statement('DELETE FROM tags'),
    fc.record({ changes: fc.array(tie('change'), { maxLength: 4 }), fails: fc.boolean() }),
  ),
}));

const contentOf = (store: Store) => LOOKUPS.flatMap((sql) => IDS.map((each) => store.all(sql, each)[0]));

function applyAndFail(store: Store, changes: Change[]) {
  const before = contentOf(store);
  expect(() =>
    store.commit(() => {
      for (const each of changes) apply(store, each);
      throw new Error('taken back');
    }),
  ).toThrow('taken back');
  expect(contentOf(store)).toEqual(before);
}

function apply(store: Store, next: Change) {
  if ('sql' in next) store.run(next.sql, ...next.params);
  else if (next.fails) applyAndFail(store, next.changes);
  else store.commit(() => next.changes.forEach((each) => apply(store, each)));
  expect(LOOKUPS.flatMap((sql) => IDS.map((each) => store.get(sql, each)))).toEqual(contentOf(store));
}

test('a lookup is never stale, and the journal holds just the commits that succeeded, however they nest', async () => {
  const property = fc.property(fc.array(change, { minLength: 10, maxLength: 30 }), async (changes) => {
    const folder = tempFolder();
    const { store } = await openNotes(folder, MIGRATIONS);
    for (const each of changes) apply(store, each);
    const content = contentOf(store);
    await store.close();
    expect(contentOf((await openNotes(folder, MIGRATIONS)).store)).toEqual(content);
  });
  await fc.assert(property, { seed: 10, numRuns: 40 });
});
