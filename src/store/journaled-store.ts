import type { Database } from './database.ts';
import type { Journal } from './journal.ts';
import { encodeRecord, type Write } from './record.ts';
import type { Snapshots } from './snapshots.ts';
import type { SqlValue, Store } from './store.ts';

/** A write that is asked for its rows goes through `get` or `all`, and must reach the journal all the same. */
const WRITES = /^\s*(?:INSERT|UPDATE|DELETE|REPLACE)\b|\bRETURNING\b/i;

export class JournaledStore implements Store {
  readonly #database: Database;
  readonly #journal: Journal;
  readonly #snapshots: Snapshots;
  /** What the commit under way has run so far. */
  #writes: Write[] | undefined;
  #closing: Promise<void> | undefined;

  constructor(database: Database, journal: Journal, snapshots: Snapshots) {
    this.#database = database;
    this.#journal = journal;
    this.#snapshots = snapshots;
  }

  get<Row>(sql: string, ...params: SqlValue[]): Row | undefined {
    this.#assertOpen();
    return WRITES.test(sql) ? this.#write<Row>(sql, params)[0] : this.#database.first(sql, params);
  }

  all<Row>(sql: string, ...params: SqlValue[]): Row[] {
    this.#assertOpen();
    return WRITES.test(sql) ? this.#write(sql, params) : this.#database.query(sql, params);
  }

  run(sql: string, ...params: SqlValue[]): number {
    this.#write(sql, params);
    return this.#database.rowsModified();
  }

  commit<T>(change: () => T): T {
    this.#assertOpen();
    const checkedChange = (): T => {
      const result = change();
      if (result instanceof Promise) throw new TypeError('A commit cannot wait: its function must not be async');
      return result;
    };
    return this.#writes ? this.#nest(this.#writes, checkedChange) : this.#record(checkedChange);
  }

  synced(): Promise<void> {
    return this.#journal.synced();
  }

  async purge(): Promise<void> {
    this.#assertOpen();
    await this.#snapshots.purge();
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#snapshots.close().then(() => {
      this.#database.close();
      return this.#journal.close();
    }));
  }

  #write<Row>(sql: string, params: SqlValue[]): Row[] {
    return this.commit(() => {
      const { rows, inserted } = this.#database.write<Row>(sql, params);
      this.#writes?.push({ sql, params, rowIds: inserted.map(({ rowId }) => rowId) });
      return rows;
    });
  }

  /** An inner commit seldom fails, so running the outer one's writes again costs less than a savepoint for each. */
  #nest<T>(writes: Write[], change: () => T): T {
    const before = writes.length;
    try {
      return change();
    } catch (error) {
      writes.length = before;
      this.#database.rewind();
      for (const { sql, params } of writes) this.#database.write(sql, params);
      throw error;
    }
  }

  #record<T>(change: () => T): T {
    const writes: Write[] = (this.#writes = []);
    let takeBack: (() => void) | undefined;
    try {
      return this.#database.atomically(() => {
        const result = change();
        if (writes.length === 0) return result;
        const record = encodeRecord(this.#database.format, writes);
        takeBack = this.#journal.append(record);
        this.#snapshots.journalGrew(record.length);
        return result;
      });
    } catch (error) {
      // A deferred constraint fails only after the record is written.
      takeBack?.();
      throw error;
    } finally {
      this.#writes = undefined;
    }
  }

  #assertOpen(): void {
    if (this.#closing) throw new Error('The store is closed');
  }
}
