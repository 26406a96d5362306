import { setImmediate } from 'node:timers/promises';
import type { Store } from '../store/store.ts';
import type { Memory } from './memory.ts';
import type { IndexedMemory, RecallIndex } from './recall-index.ts';

/** Some 2 ms of work for memories of usual length, and under 25 ms for the longest. */
const SLICE_ROWS = 200;
/** So many of the pinned and the most important go in before the rest. */
const HEAVIEST_ROWS = 1000;

type Row = [id: number, text: string, tags: string[], occurredAt: number];

export function indexed({
  id,
  text,
  tags,
  occurredAt,
}: Pick<Memory, 'id' | 'text' | 'tags' | 'occurredAt'>): IndexedMemory {
  return { id, text: tags.length > 0 ? `${text} ${tags.join(' ')}` : text, at: occurredAt };
}

/** Adds a scope's memories in slices. It may be searched meanwhile, so the weightiest come first, and then the newest. */
export async function fillIndex(
  index: RecallIndex,
  { store, closing }: { store: Store; closing: AbortSignal },
  scopeId: number,
): Promise<void> {
  const addSlice = (clauses: string, parameter: number): Row[] => {
    closing.throwIfAborted();
    // sql.js hands over one JSON text several times faster than its rows.
    const sql = `SELECT json_group_array(json_array(id, text, json(tags), occurredAt)) AS json FROM
      (SELECT id, text, tags, occurredAt FROM memories WHERE scopeId = ? AND archivedAt IS NULL ${clauses})`;
    const rows = JSON.parse(store.get<{ json: string }>(sql, scopeId, parameter)?.json ?? '[]') as Row[];
    for (const [id, text, tags, occurredAt] of rows) {
      if (!index.has(id)) index.add(indexed({ id, text, tags, occurredAt }));
    }
    return rows;
  };
  for (let offset = 0; offset < HEAVIEST_ROWS; offset += SLICE_ROWS) {
    const rows = addSlice(`ORDER BY pinned DESC, importance DESC, id DESC LIMIT ${SLICE_ROWS} OFFSET ?`, offset);
    if (offset === 0 && rows.length < SLICE_ROWS) return;
    await setImmediate();
  }
  for (let before = Number.MAX_SAFE_INTEGER; ; await setImmediate()) {
    const rows = addSlice(`AND id < ? ORDER BY id DESC LIMIT ${SLICE_ROWS}`, before);
    if (rows.length < SLICE_ROWS) return;
    before = Math.min(...rows.map(([id]) => id));
  }
}
