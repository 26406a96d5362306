import { setImmediate } from 'node:timers/promises';
import { type Clock, DAY_MS } from '../base/clock.ts';
import type { Store } from '../store/store.ts';
import type { Memories } from './memories.ts';
import type { StoredScope } from './scopes.ts';
import { SLICE_ROWS } from './slices.ts';

/** Nothing can be recalled while the editor is closed or memory is off, so a longer absence counts as this long. */
const MAX_ABSENCE_MS = 3 * DAY_MS;

export interface SweepParts {
  store: Store;
  memories: Memories;
  clock: Clock;
  closing: AbortSignal;
}

/** Archives what has faded in a scope. */
export async function sweep(
  { store, memories, clock, closing }: SweepParts,
  { id, sweptAt }: StoredScope,
): Promise<void> {
  const now = clock.now();
  if (now - sweptAt > MAX_ABSENCE_MS) {
    for await (const slice of memories.slicesOf(id, closing)) {
      store.run(
        `UPDATE memories SET dueAt = dueAt + max(0, ? - max(?, reviewedAt, occurredAt))
         WHERE id IN (SELECT value FROM json_each(?))`,
        now - MAX_ABSENCE_MS,
        sweptAt,
        JSON.stringify(slice.map((memory) => memory.id)),
      );
    }
  }
  store.run('UPDATE memory_scopes SET sweptAt = ? WHERE id = ?', now, id);
  for (;;) {
    const faded = memories.where('scopeId = ? AND dueAt <= ? LIMIT ?', id, now, SLICE_ROWS);
    memories.archive(faded, 'faded');
    await setImmediate();
    closing.throwIfAborted();
    if (faded.length < SLICE_ROWS) return;
  }
}
