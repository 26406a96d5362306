import { mkdir } from 'node:fs/promises';
import { diskError, PRIVATE_FOLDER } from './disk.ts';
import { journalPath } from './generations.ts';
import { Journal } from './journal.ts';
import { JournaledStore } from './journaled-store.ts';
import { load, type Loaded } from './load.ts';
import { encodeRecord } from './record.ts';
import { setAsideTail } from './set-aside.ts';
import { Snapshots, type StoreOptions } from './snapshots.ts';
import type { Store } from './store.ts';

/**
 * `migrations[i]` is the SQL that takes format i to i + 1. It is replayed like a commit, so it must not depend on chance
 * or the time, and never changes once released. The caller sees to it that one process at a time opens a folder.
 */
export async function openStore(options: StoreOptions): Promise<Store> {
  try {
    await mkdir(options.folder, { recursive: true, mode: PRIVATE_FOLDER });
    return await resume(options, await load(options));
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? diskError(options.folder, error) : error;
  }
}

async function resume(options: StoreOptions, loaded: Loaded): Promise<Store> {
  const { folder, migrations, log } = options;
  const { database, newest, damaged, torn } = loaded;
  const storedFormat = database.format;
  let store: Store | undefined;
  try {
    // In memory first: a migration that fails leaves the files as they were.
    database.migrate(migrations, migrations.length);
    if (torn && !damaged) options.onProblem(await setAsideTail(folder, journalPath(folder, newest), torn));
    const journal = new Journal(folder, newest);
    const snapshots = new Snapshots(options, database, journal);
    store = new JournaledStore(database, journal, snapshots);
    if (damaged) await snapshots.rebuild(damaged);
    else snapshots.journalGrew(loaded.replayedBytes);
    if (database.format > storedFormat) {
      journal.append(encodeRecord(database.format, []));
      log.info(`Store: format ${storedFormat} is now ${database.format}`);
    }
    return store;
  } catch (error) {
    if (store) await store.close();
    else database.close();
    throw error;
  }
}
