export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** All waiting and all dates go through a clock, so that tests can live through a day in a moment. */
export interface Clock {
  now(): number;
  after(delayMs: number, action: () => void): Disposable;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after: (delayMs, action) => setTimeout(action, delayMs),
};

/** Ends early, without throwing, when the signal aborts. */
export function sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = (): void => {
      timer[Symbol.dispose]();
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = clock.after(delayMs, wake);
    signal.addEventListener('abort', wake);
  });
}

export function every(clock: Clock, intervalMs: number, action: () => void): Disposable {
  const tick = (): void => {
    timer = clock.after(intervalMs, tick);
    action();
  };
  let timer = clock.after(intervalMs, tick);
  return { [Symbol.dispose]: () => timer[Symbol.dispose]() };
}
