import type { Database, InsertedRow } from './database.ts';
import { decodeRecord } from './record.ts';

/** Returns false, and changes nothing, when the record builds on one that was lost. */
export function replayRecord(database: Database, payload: Buffer): boolean {
  try {
    database.atomically(() => {
      for (const { sql, params, rowIds } of decodeRecord(payload)) {
        const { inserted } = database.write(sql, params);
        if (inserted.length === rowIds.length) restoreIds(database, inserted, rowIds);
      }
    });
    return true;
  } catch {
    return false;
  }
}

/** After a lost record SQLite counts differently, and later records that name a row by its id would hit another. */
function restoreIds(database: Database, inserted: InsertedRow[], rowIds: number[]): void {
  const moves = inserted
    .map(({ table, rowId }, index) => ({ table, from: rowId, to: rowIds[index] ?? rowId }))
    .filter(({ from, to }) => from !== to);
  // In this order no row lands on one that has yet to move.
  const ordered = [
    ...moves.filter(({ from, to }) => to < from),
    ...moves.filter(({ from, to }) => to > from).reverse(),
  ];
  for (const { table, from, to } of ordered) {
    // A row that holds the id is one whose deletion was lost.
    database.query(`UPDATE OR REPLACE "${table}" SET rowid = ? WHERE rowid = ?`, [to, from]);
    if (database.query("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence'", []).length > 0) {
      database.query('UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?', [to, table]);
    }
  }
}
