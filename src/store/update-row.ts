import type { SqlValue, Store } from './store.ts';

/** The table's and the columns' names go into the statement, so they must be the code's own. */
export function updateRow(store: Store, table: string, id: SqlValue, fields: Readonly<Record<string, SqlValue>>): void {
  const assignments = Object.keys(fields).map((column) => `${column} = ?`);
  store.run(`UPDATE ${table} SET ${assignments.join(', ')} WHERE id = ?`, ...Object.values(fields), id);
}
