import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/basics.ts';
import { add, bodies, filesIn, NOTES, openNotes } from './support.ts';

describe('commits', () => {
  test('every kind of value comes back after a restart', async () => {
    const folder = tempFolder();
    const values = ["好 😀 '; --\0\n", 2 ** 53 - 1, -1.5, Infinity, null, new Uint8Array([0, 255]), ''];
    const { store } = await openNotes(folder);
    for (const value of values) expect(store.run('INSERT INTO notes (body) VALUES (?)', value)).toBe(1);
    await store.close();
    const reopened = await openNotes(folder);
    expect(bodies(reopened.store)).toEqual(values);
    expect(reopened.problems).toEqual([]);
  });

  test('a question mark in a literal is no parameter', async () => {
    const { store } = await openNotes(tempFolder());
    store.run("INSERT INTO notes (body) VALUES ('it''s ?' || ?1), (?1 || '?')", ' a ');
    expect(bodies(store)).toEqual(["it's ? a ", ' a ?']);
  });

  test('a commit that throws is undone, and an inner one leaves the outer one whole', async () => {
    const folder = tempFolder();
    const { store } = await openNotes(folder);
    const failing = () =>
      store.commit(() => {
        add(store, 'undone');
        throw new Error('no');
      });
    expect(failing).toThrow('no');
    store.commit(() => {
      add(store, 'before');
      expect(failing).toThrow('no');
      expect(() => store.run('INSERT OR FAIL INTO notes VALUES (7, 1), (7, 2)')).toThrow('UNIQUE');
      add(store, 'after');
    });
    expect(bodies(store)).toEqual(['before', 'after']);
    await store.close();
    expect(bodies((await openNotes(folder)).store)).toEqual(['before', 'after']);
  });

  test('a write that returns rows is kept too', async () => {
    const folder = tempFolder();
    const { store } = await openNotes(folder);
    expect(store.get('INSERT INTO notes (body) VALUES (?) RETURNING id', 'a')).toEqual({ id: 1 });
    await store.close();
    expect(bodies((await openNotes(folder)).store)).toEqual(['a']);
  });

  test('a deferred constraint that fails leaves no record', async () => {
    const folder = tempFolder();
    const migrations = [...NOTES, 'CREATE TABLE tags (note REFERENCES notes DEFERRABLE INITIALLY DEFERRED)'];
    const { store } = await openNotes(folder, migrations);
    expect(() => store.run('INSERT INTO tags VALUES (9)')).toThrow('FOREIGN KEY');
    add(store, 'a');
    await store.close();
    const reopened = await openNotes(folder, migrations);
    expect([bodies(reopened.store), reopened.problems]).toEqual([['a'], []]);
  });

  test('an async commit and a closed store are refused', async () => {
    const { store } = await openNotes(tempFolder());
    expect(() => store.commit(async () => add(store, 'a'))).toThrow('async');
    expect(bodies(store)).toEqual([]);
    await store.close();
    expect(() => add(store, 'b')).toThrow('closed');
  });
});

describe('files', () => {
  test('a long journal is folded while commits go on, and old generations go', async () => {
    const folder = tempFolder();
    const { store, problems } = await openNotes(folder);
    let count = 0;
    const writeAndList = async () => {
      add(store, 'x'.repeat(50_000));
      count++;
      await store.synced();
      return readdirSync(folder);
    };
    await expect.poll(writeAndList).not.toContain('store-0.journal');
    await store.close();
    expect(bodies((await openNotes(folder)).store)).toHaveLength(count);
    expect(problems).toEqual([]);
  });

  test('purge leaves no byte of a deleted row, even when the store is closed at once', async () => {
    const folder = tempFolder();
    const { store } = await openNotes(folder);
    for (const body of ['keep me', 'forget me', 'forget me'.repeat(5000)]) add(store, body);
    await store.purge();
    expect(Object.values(filesIn(folder)).join()).toContain('forget me');
    store.run('DELETE FROM notes WHERE id > 1');
    await Promise.all([store.purge(), store.close()]);
    expect(Object.values(filesIn(folder)).join()).not.toContain('forget me');
    expect(bodies((await openNotes(folder)).store)).toEqual(['keep me']);
  });

  test.skipIf(process.platform === 'win32')('only the user can read them', async () => {
    const folder = join(tempFolder(), 'store');
    await (await openNotes(folder)).store.purge();
    for (const path of [folder, ...Object.keys(filesIn(folder))]) expect(statSync(path).mode & 0o077).toBe(0);
  });
});

describe('formats', () => {
  const NEWER = [...NOTES, "UPDATE notes SET body = body || '!'; CREATE INDEX by_body ON notes (body)"];

  test('a migration runs once, between the commits before and after it', async () => {
    const folder = tempFolder();
    const old = (await openNotes(folder)).store;
    add(old, 'old');
    await old.close();
    const migrated = (await openNotes(folder, NEWER)).store;
    add(migrated, 'new');
    await migrated.close();
    const replayed = (await openNotes(folder, NEWER)).store;
    expect(bodies(replayed)).toEqual(['old!', 'new']);
    await replayed.purge();
    await replayed.close();
    expect(bodies((await openNotes(folder, NEWER)).store)).toEqual(['old!', 'new']);
  });

  test.each(['journal', 'snapshot'])('newer data in a %s is refused and left alone', async (place) => {
    const folder = tempFolder();
    const { store } = await openNotes(folder, NEWER);
    if (place === 'snapshot') await store.purge();
    await store.close();
    const before = filesIn(folder);
    await expect(openNotes(folder)).rejects.toMatchObject({ fault: 'newer-format' });
    expect(filesIn(folder)).toEqual(before);
  });

  test('a migration that fails changes nothing', async () => {
    const folder = tempFolder();
    await (await openNotes(folder)).store.close();
    const before = filesIn(folder);
    await expect(openNotes(folder, [...NEWER, 'DROP TABLE missing'])).rejects.toThrow('no such table');
    expect(filesIn(folder)).toEqual(before);
  });
});
