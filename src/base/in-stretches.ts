import { setImmediate } from 'node:timers/promises';

/**
 * Gives each step a turn of the event loop to itself, and resolves to the last one's result. A large `import()` runs
 * in one stretch and stalls the extension host, unless its heavy parts are imported first.
 */
export async function inStretches<T>(...steps: [...(() => unknown)[], () => T]): Promise<Awaited<T>> {
  let result: unknown;
  await setImmediate();
  for (const step of steps) {
    result = await step();
    await setImmediate();
  }
  return result as Awaited<T>;
}
