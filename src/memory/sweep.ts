import { setImmediate } from 'node:timers/promises';
import { type Clock, DAY_MS } from '../base/clock.ts';
import type { Store } from '../store/store.ts';
import type { Memories } from './memories.ts';
import { SLICE_ROWS, slices } from './slices.ts';

/** Nothing can be recalled while the editor is closed, so a longer absence counts as this long. */
const MAX_ABSENCE_MS = 3 * DAY_MS;

export interface SweepParts {
  store: Store;
  memories: Memories;
  clock: Clock;
  closing: AbortSignal;
}

/** Archives what has faded in the given scopes. */
export async function sweep({ store, memories, clock, closing }: SweepParts, scopeIds: number[]): Promise<void> {
  const now = clock.now();
  const sweptAt = store.get<{ at: number }>('SELECT at FROM memory_sweeps')?.at;
  const inScopes = '+scopeId IN (SELECT value FROM json_each(?))';
  const scopes = JSON.stringify(scopeIds);
  const after = (id: number, limit: number): { id: number }[] =>
    store.all('SELECT id FROM memories WHERE id > ? ORDER BY id LIMIT ?', id, limit);

  if (sweptAt !== undefined && now - sweptAt > MAX_ABSENCE_MS) {
    for await (const slice of slices(after, closing)) {
      store.run(
        'UPDATE memories SET dueAt = dueAt + max(0, ? - max(?, reviewedAt, occurredAt)) WHERE id BETWEEN ? AND ?',
        now - MAX_ABSENCE_MS,
        sweptAt,
        slice[0]?.id ?? 0,
        slice.at(-1)?.id ?? 0,
      );
    }
  }
  store.run('INSERT OR REPLACE INTO memory_sweeps VALUES (1, ?)', now);
  for (;;) {
    const faded = memories.where(`dueAt <= ? AND ${inScopes} LIMIT ?`, now, scopes, SLICE_ROWS);
    memories.archive(faded, 'faded');
    if (faded.length < SLICE_ROWS) return;
    await setImmediate();
    closing.throwIfAborted();
  }
}
