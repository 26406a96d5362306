import { addAbortListener } from 'node:events';

/** Runs the tasks side by side. The first to end or fail decides, once the others have been stopped. */
export async function untilFirstEnds(
  signal: AbortSignal,
  ...tasks: ((ended: AbortSignal) => Promise<unknown>)[]
): Promise<void> {
  if (signal.aborted) return;
  const ended = new AbortController();
  const link = addAbortListener(signal, () => ended.abort());
  const running = tasks.map((task) => task(ended.signal));
  try {
    await Promise.race(running);
  } finally {
    ended.abort();
    link[Symbol.dispose]();
    await Promise.allSettled(running);
  }
}
