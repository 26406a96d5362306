import { MINUTE_MS, type Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';

/** The longest that a message waits for something it can do without. */
export const MESSAGE_WAIT_MS = 500;
/** A service that is down fails on every message; one line now and then says as much. */
const WARNING_INTERVAL_MS = 10 * MINUTE_MS;

/** Calls to something that may fail or hang without holding anyone up. */
export class OptionalService {
  readonly #name: string;
  readonly #clock: Clock;
  readonly #log: Log;
  #warnedAt = -Infinity;

  constructor(name: string, { clock, log }: { clock: Clock; log: Log }) {
    this.#name = name;
    this.#clock = clock;
    this.#log = log;
  }

  /** Undefined when the call fails, or runs over its limit, which also aborts its signal. */
  async attempt<T>(limitMs: number, call: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const controller = new AbortController();
    const late = Promise.withResolvers<never>();
    const timer = this.#clock.after(limitMs, () => {
      late.reject(new Error(`no answer in ${limitMs} ms`));
      controller.abort();
    });
    try {
      return await Promise.race([late.promise, call(controller.signal)]);
    } catch (error) {
      this.#warn(error);
      return undefined;
    } finally {
      timer[Symbol.dispose]();
    }
  }

  #warn(error: unknown): void {
    if (this.#clock.now() - this.#warnedAt < WARNING_INTERVAL_MS) return;
    this.#warnedAt = this.#clock.now();
    this.#log.warn(`${this.#name} skipped: ${describeError(error)}`);
  }
}
