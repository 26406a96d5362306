import type { SqlValue } from './store.ts';

/** The same few rows are asked for dozens of times on a message's way: its contact, the owner, the chat's settings. */
const MAX_ROWS_PER_TABLE = 64;

/** A plain lookup, whose answer nothing but a write to that one table can change. */
const LOOKUP = /^SELECT [\w*, ]+ FROM (\w+) WHERE \w+ = \?(?: AND \w+ = \?)*$/;

export function tableLookedUp(sql: string): string | undefined {
  return LOOKUP.exec(sql)?.[1];
}

/** Answers to lookups, until their table changes. */
export class RowCache {
  readonly #tables = new Map<string, Map<string, object | undefined>>();

  /** Every caller gets the same object, so it is frozen. */
  get<Row>(table: string, sql: string, params: SqlValue[], read: () => object | undefined): Row | undefined {
    const rows = this.#tables.get(table) ?? new Map<string, object | undefined>();
    this.#tables.set(table, rows);
    const key = sql + JSON.stringify(params);
    if (!rows.has(key)) {
      if (rows.size >= MAX_ROWS_PER_TABLE) rows.clear();
      rows.set(key, Object.freeze(read()));
    }
    return rows.get(key) as Row | undefined;
  }

  forget(table: string): void {
    this.#tables.delete(table);
  }

  clear(): void {
    this.#tables.clear();
  }
}
