import { setImmediate } from 'node:timers/promises';

/**
 * Lets the event loop go round after each step, and resolves to the last one's result. A large `import()` runs in one
 * stretch and stalls the extension host, unless its heavy parts are imported first.
 */
export async function inStretches<T>(...steps: [...(() => unknown)[], () => T]): Promise<Awaited<T>> {
  let result: unknown;
  for (const step of steps) {
    result = await step();
    await setImmediate();
  }
  return result as Awaited<T>;
}
