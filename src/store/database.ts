import { setImmediate } from 'node:timers/promises';
import initSqlJs, { type Database as SqlJsDatabase, type Statement } from 'sql.js';
import { RowCache, tableLookedUp } from './row-cache.ts';
import type { SqlValue } from './store.ts';

/** Far more than the code has statements; only SQL that is built on the fly gets here. */
const MAX_CACHED_STATEMENTS = 500;

const SETUP = `
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;
  PRAGMA journal_mode = MEMORY;
  PRAGMA temp_store = MEMORY;
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA synchronous = OFF;`;

export interface InsertedRow {
  table: string;
  rowId: number;
}

interface Prepared {
  statement: Statement;
  columns: string[];
  lookedUp: string | undefined;
}

/** SQLite in memory. It knows nothing of the disk. */
export class Database {
  readonly #sqlite: SqlJsDatabase;
  readonly #statements = new Map<string, Prepared>();
  readonly #rows = new RowCache();
  #format: number;
  /** Collects during a `write`. */
  #inserted: InsertedRow[] | undefined;

  static async open(snapshot?: { format: number; payload: Uint8Array }): Promise<Database> {
    const sqlJs = await initSqlJs();
    return new Database(new sqlJs.Database(snapshot?.payload), snapshot?.format ?? 0);
  }

  /** WebAssembly is compiled as it first runs, which would otherwise make opening the store one long stall. */
  static async warmUp(): Promise<void> {
    const database = await Database.open();
    await setImmediate();
    database.migrate(['CREATE TABLE warm (id TEXT PRIMARY KEY)'], 1);
    database.close();
  }

  private constructor(sqlite: SqlJsDatabase, format: number) {
    this.#sqlite = sqlite;
    this.#format = format;
    sqlite.exec(SETUP);
    sqlite.updateHook((operation, _schema, table, rowId) => {
      this.#rows.forget(table);
      if (operation === 'insert') this.#inserted?.push({ table, rowId });
    });
  }

  get format(): number {
    return this.#format;
  }

  migrate(migrations: readonly string[], format: number): void {
    for (const script of migrations.slice(this.#format, format)) {
      this.atomically(() => this.#sqlite.exec(script));
      this.#format++;
      this.#forgetStatements();
    }
  }

  first<Row>(sql: string, params: SqlValue[]): Row | undefined {
    const { lookedUp } = this.#prepare(sql);
    const read = (): (Row & object) | undefined => this.query<Row & object>(sql, params, 1)[0];
    return lookedUp ? this.#rows.get(lookedUp, sql, params, read) : read();
  }

  query<Row>(sql: string, params: SqlValue[], limit = Infinity): Row[] {
    const { statement, columns } = this.#prepare(sql);
    try {
      statement.bind(params);
      const rows: Row[] = [];
      while (rows.length < limit && statement.step()) {
        const row: Record<string, SqlValue> = {};
        statement.get().forEach((value, index) => (row[columns[index] ?? index] = value));
        rows.push(row as Row);
      }
      return rows;
    } catch (error) {
      // sql.js throws a plain string for a value that it cannot bind.
      throw error instanceof Error ? error : new TypeError(`${String(error)} In: ${sql}`);
    } finally {
      statement.reset();
    }
  }

  write<Row>(sql: string, params: SqlValue[]): { rows: Row[]; inserted: InsertedRow[] } {
    const inserted: InsertedRow[] = (this.#inserted = []);
    try {
      // SQLite empties a whole table without a word to the update hook.
      if (!sql.includes('WHERE') && sql.includes('DELETE')) this.#rows.clear();
      return { rows: this.query<Row>(sql, params), inserted };
    } finally {
      this.#inserted = undefined;
    }
  }

  rowsModified(): number {
    return this.#sqlite.getRowsModified();
  }

  atomically<T>(change: () => T): T {
    this.query('SAVEPOINT change', []);
    try {
      const result = change();
      this.query('RELEASE change', []);
      return result;
    } catch (error) {
      this.rewind();
      this.query('RELEASE change', []);
      throw error;
    }
  }

  /** Undoes all that has been written inside `atomically`, which goes on. */
  rewind(): void {
    this.query('ROLLBACK TO change', []);
    this.#rows.clear();
  }

  export(): Uint8Array {
    return this.#sqlite.export();
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #prepare(sql: string): Prepared {
    const cached = this.#statements.get(sql);
    if (cached) return cached;
    if (this.#statements.size >= MAX_CACHED_STATEMENTS) this.#forgetStatements();
    const statement = this.#sqlite.prepare(withOpaqueParameters(sql));
    const prepared = { statement, columns: statement.getColumnNames(), lookedUp: tableLookedUp(sql) };
    this.#statements.set(sql, prepared);
    return prepared;
  }

  #forgetStatements(): void {
    for (const { statement } of this.#statements.values()) statement.free();
    this.#statements.clear();
    this.#rows.clear();
  }
}

/**
 * SQLite parses many a statement again on each run, in case a bound value suggests a better plan. That costs several
 * times what the run does. It does not look through a unary plus, which changes no value.
 */
function withOpaqueParameters(sql: string): string {
  return sql.replaceAll(/'[^']*'|\?/g, (token) => (token === '?' ? '+?' : token));
}
