import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/basics.ts';
import { add, bodies, flipByte, openNotes } from './support.ts';

async function writeJournal(commits: string[][]) {
  const folder = tempFolder();
  const path = join(folder, 'store-0.journal');
  const { store } = await openNotes(folder);
  const start = statSync(path).size;
  const ends = commits.map((texts) => {
    store.commit(() => texts.forEach((text) => add(store, text)));
    return statSync(path).size;
  });
  await store.close();
  return { folder, path, start, ends, bytes: readFileSync(path) };
}

async function expectRecoveryFromCut(
  commits: string[][],
  journal: Awaited<ReturnType<typeof writeJournal>>,
  cut: number,
) {
  writeFileSync(journal.path, journal.bytes.subarray(0, cut));
  const whole = commits.slice(0, journal.ends.filter((end) => end <= cut).length).flat();
  const lastEnd = [0, journal.start, ...journal.ends].findLast((end) => end <= cut);
  const { store, problems } = await openNotes(journal.folder);
  expect(bodies(store)).toEqual(whole);
  expect(problems.map(({ fault, path }) => [fault, readFileSync(path)])).toEqual(
    lastEnd === cut ? [] : [['torn-journal', journal.bytes.subarray(lastEnd, cut)]],
  );
  add(store, 'later');
  await store.close();
  const again = await openNotes(journal.folder);
  expect([bodies(again.store), again.problems]).toEqual([[...whole, 'later'], []]);
  await again.store.close();
}

test('any journal, cut anywhere, opens with exactly the whole commits', async () => {
  const commits = fc.array(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1, maxLength: 3 }), { minLength: 1 });
  await fc.assert(
    fc.property(commits, fc.nat(), async (texts, cut) => {
      const journal = await writeJournal(texts);
      await expectRecoveryFromCut(texts, journal, cut % (journal.bytes.length + 1));
    }),
    { seed: 2, numRuns: 50 },
  );
});

test('one journal survives a cut at each of its bytes', async () => {
  const commits = [['好'], ['b']];
  const journal = await writeJournal(commits);
  expect(journal.ends).toHaveLength(2);
  for (let cut = 0; cut <= journal.bytes.length; cut++) await expectRecoveryFromCut(commits, journal, cut);
});

test('damage in the middle of a journal costs only that record', async () => {
  const { folder, path } = await writeJournal([['first'], ['second'], ['third']]);
  const damaged = flipByte(path, (bytes) => bytes.indexOf('second'));
  const { store, problems } = await openNotes(folder);
  expect(bodies(store)).toEqual(['first', 'third']);
  expect(problems.map(({ fault, path }) => [fault, readFileSync(path)])).toEqual([['damaged', damaged]]);
  await store.close();
  const again = await openNotes(folder);
  expect([bodies(again.store), again.problems]).toEqual([['first', 'third'], []]);
});

test.each(['', 'AUTOINCREMENT'])('rows after the damage keep their ids (%s)', async (counting) => {
  const folder = tempFolder();
  const schema = [`CREATE TABLE notes (id INTEGER PRIMARY KEY ${counting}, body)`];
  const { store } = await openNotes(folder, schema);
  add(store, 'lost');
  store.run("INSERT INTO notes (body) VALUES ('two'), ('three')");
  add(store, 'four');
  store.run("UPDATE notes SET body = 'changed' WHERE id = 3");
  store.run('DELETE FROM notes WHERE id = 1');
  await store.close();
  flipByte(join(folder, 'store-0.journal'), (bytes) => bytes.indexOf('lost'));
  const { store: reopened } = await openNotes(folder, schema);
  expect(reopened.all('SELECT id, body FROM notes')).toEqual([
    { id: 2, body: 'two' },
    { id: 3, body: 'changed' },
    { id: 4, body: 'four' },
  ]);
});

test('a repaired store takes writes, keeps its foreign keys and hands out no id again', async () => {
  const folder = tempFolder();
  const schema = ['CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, body, parent REFERENCES notes)'];
  const { store } = await openNotes(folder, schema);
  for (const body of ['lost', 'deleted']) add(store, body);
  store.run('DELETE FROM notes WHERE id = 2');
  await store.close();
  flipByte(join(folder, 'store-0.journal'), (bytes) => bytes.indexOf('lost'));
  const { store: reopened } = await openNotes(folder, schema);
  add(reopened, 'new');
  expect(reopened.all('SELECT id, body FROM notes')).toEqual([{ id: 3, body: 'new' }]);
  expect(() => reopened.run('INSERT INTO notes (parent) VALUES (99)')).toThrow(/FOREIGN KEY/);
});

async function withSnapshots() {
  const folder = tempFolder();
  const { store, problems } = await openNotes(folder);
  add(store, 'folded');
  await store.purge();
  add(store, 'journaled');
  return { folder, store, problems };
}

test('the spare generation stands in for a damaged snapshot', async () => {
  const { folder, store } = await withSnapshots();
  await store.close();
  const damaged = flipByte(join(folder, 'store-2.snapshot'), (bytes) => bytes.indexOf('folded'));
  const { store: reopened, problems } = await openNotes(folder);
  expect(bodies(reopened)).toEqual(['folded', 'journaled']);
  expect(problems.map(({ fault, path }) => [fault, readFileSync(path)])).toEqual([['damaged', damaged]]);
});

test.each([
  ['emptied', (path: string) => writeFileSync(path, '')],
  ['deleted', (path: string) => rmSync(path)],
])('with every snapshot %s, it is still no first run', async (_, ruin) => {
  const { folder, store } = await withSnapshots();
  await store.close();
  for (const name of ['store-1.snapshot', 'store-2.snapshot']) ruin(join(folder, name));
  const { store: reopened, problems } = await openNotes(folder);
  expect(bodies(reopened)).toEqual(['journaled']);
  expect(problems).toMatchObject([{ fault: 'damaged' }]);
});

test('damage that a fold finds is repaired from memory', async () => {
  const { folder, store, problems } = await withSnapshots();
  flipByte(join(folder, 'store-2.journal'), (bytes) => bytes.indexOf('journaled'));
  await store.purge();
  expect(problems).toMatchObject([{ fault: 'damaged' }]);
  await store.close();
  const again = await openNotes(folder);
  expect([bodies(again.store), again.problems]).toEqual([['folded', 'journaled'], []]);
});
