import { setImmediate } from 'node:timers/promises';

/** This many rows are read, indexed or written in some 10 ms. */
export const SLICE_ROWS = 100;

/** Walks rows in the order of their ids, and lets other work run between slices. */
export async function* slices<Row extends { id: number }>(
  after: (id: number, limit: number) => Row[],
  closing: AbortSignal,
): AsyncGenerator<Row[]> {
  for (let lastId: number | undefined = 0; lastId !== undefined;) {
    closing.throwIfAborted();
    const rows: Row[] = after(lastId, SLICE_ROWS);
    yield rows;
    lastId = rows[SLICE_ROWS - 1]?.id;
    if (lastId !== undefined) await setImmediate();
  }
}
