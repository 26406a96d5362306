import { setImmediate } from 'node:timers/promises';
import type { Store } from '../store/store.ts';
import type { Memory } from './memory.ts';
import type { IndexedMemory, RecallIndex } from './recall-index.ts';

/** A few milliseconds of work, whether memories are short or long. */
const SLICE = { rows: 200, chars: 10_000 };
/** So many of the pinned and the most important go in before the rest. */
const HEAVIEST_ROWS = 1000;

type Row = [id: number, text: string, tags: string[], occurredAt: number, createdAt: number];

export function indexed(memory: Pick<Memory, 'id' | 'text' | 'tags' | 'occurredAt' | 'createdAt'>): IndexedMemory {
  const { id, text, tags, occurredAt: at, createdAt: saidAt } = memory;
  return { id, text: tags.length > 0 ? `${text} ${tags.join(' ')}` : text, at, saidAt };
}

/** Adds a scope's memories in slices. It may be searched meanwhile, so the weightiest come first, and then the newest. */
export async function fillIndex(
  index: RecallIndex,
  { store, closing }: { store: Store; closing: AbortSignal },
  scopeId: number,
): Promise<void> {
  const read = (clauses: string, parameter: number): Row[] => {
    closing.throwIfAborted();
    // sql.js hands over one JSON text several times faster than its rows.
    const sql = `SELECT json_group_array(json_array(id, text, json(tags), occurredAt, createdAt)) AS json FROM
      (SELECT id, text, tags, occurredAt, createdAt FROM memories WHERE scopeId = ? AND archivedAt IS NULL ${clauses})`;
    return JSON.parse(store.get<{ json: string }>(sql, scopeId, parameter)?.json ?? '[]') as Row[];
  };
  for (let offset = 0; offset < HEAVIEST_ROWS; await setImmediate()) {
    const rows = read(`ORDER BY pinned DESC, importance DESC, id DESC LIMIT ${SLICE.rows} OFFSET ?`, offset);
    const taken = addSome(index, rows);
    if (offset === 0 && taken === rows.length && taken < SLICE.rows) return;
    if (taken === 0) break;
    offset += taken;
  }
  for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined; await setImmediate()) {
    const rows = read(`AND id < ? ORDER BY id DESC LIMIT ${SLICE.rows}`, before);
    before = rows[addSome(index, rows) - 1]?.[0];
  }
}

/** Returns how many of the rows made up one slice. The rest may change before the next, so they are read again. */
function addSome(index: RecallIndex, rows: Row[]): number {
  let [taken, chars] = [0, 0];
  for (const [id, text, tags, occurredAt, createdAt] of rows) {
    if (chars > SLICE.chars) break;
    taken++;
    if (index.has(id)) continue;
    index.add(indexed({ id, text, tags, occurredAt, createdAt }));
    chars += text.length;
  }
  return taken;
}
