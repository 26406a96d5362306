import { MINUTE_MS, type Clock } from '../base/clock.ts';

/** A reasoning model, or a local one that is still loading, can be silent for over a minute. */
export const STALL_MS = 2 * MINUTE_MS;

/** Its signal aborts when the caller's does, or when nothing has come for too long. */
export class StallWatch implements Disposable {
  readonly signal: AbortSignal;
  readonly #stalled = new AbortController();
  readonly #clock: Clock;
  #timer: Disposable | undefined;

  constructor(clock: Clock, signal: AbortSignal) {
    this.#clock = clock;
    this.signal = AbortSignal.any([signal, this.#stalled.signal]);
    this.alive();
  }

  get stalled(): boolean {
    return this.#stalled.signal.aborted;
  }

  alive(): void {
    this.#timer?.[Symbol.dispose]();
    this.#timer = this.#clock.after(STALL_MS, () => this.#stalled.abort());
  }

  [Symbol.dispose](): void {
    this.#timer?.[Symbol.dispose]();
  }
}
