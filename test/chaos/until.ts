import { setTimeout } from 'node:timers/promises';

/** Tells whether it came true in time, which is real time. */
export async function until(isTrue: () => unknown, timeoutMs: number, intervalMs = 5) {
  for (const deadline = performance.now() + timeoutMs; !(await isTrue()); await setTimeout(intervalMs)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}
