import initSqlJs, { type Database as SqlJsDatabase, type Statement } from 'sql.js';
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

/** SQLite in memory. It knows nothing of the disk. */
export class Database {
  readonly #sqlite: SqlJsDatabase;
  readonly #statements = new Map<string, Statement>();
  #format: number;
  /** Collects during a `write`. */
  #inserted: InsertedRow[] | undefined;

  static async open(snapshot?: { format: number; payload: Uint8Array }): Promise<Database> {
    const sqlJs = await initSqlJs();
    return new Database(new sqlJs.Database(snapshot?.payload), snapshot?.format ?? 0);
  }

  private constructor(sqlite: SqlJsDatabase, format: number) {
    this.#sqlite = sqlite;
    this.#format = format;
    sqlite.exec(SETUP);
    sqlite.updateHook((operation, _schema, table, rowId) => {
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
    }
  }

  query<Row>(sql: string, params: SqlValue[], limit = Infinity): Row[] {
    const statement = this.#prepare(sql);
    try {
      statement.bind(params);
      const rows: Row[] = [];
      while (rows.length < limit && statement.step()) rows.push(statement.getAsObject() as Row);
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
      this.query('ROLLBACK TO change', []);
      this.query('RELEASE change', []);
      throw error;
    }
  }

  export(): Uint8Array {
    return this.#sqlite.export();
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #prepare(sql: string): Statement {
    const cached = this.#statements.get(sql);
    if (cached) return cached;
    if (this.#statements.size >= MAX_CACHED_STATEMENTS) {
      for (const statement of this.#statements.values()) statement.free();
      this.#statements.clear();
    }
    const statement = this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
