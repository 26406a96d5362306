export interface Holder {
  /** Holders with the same name here work one after another. */
  readonly lane: string;
}

/** Limits how many turns work at once, first come first served. The limit may change at any time. */
export class Slots {
  readonly #limit: () => number;
  readonly #holders = new Set<Holder>();
  readonly #waiting = new Map<Holder, () => void>();

  constructor(limit: () => number) {
    this.#limit = limit;
  }

  /** Rejects with the signal's reason. */
  async take(holder: Holder, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.#holders.has(holder)) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const earlier = this.#waiting.get(holder);
    const wake = (): void => {
      earlier?.();
      resolve();
    };
    signal.addEventListener('abort', wake);
    this.#waiting.set(holder, wake);
    this.admit();
    await promise;
    signal.removeEventListener('abort', wake);
    signal.throwIfAborted();
  }

  release(holder: Holder): void {
    this.#holders.delete(holder);
    this.#waiting.get(holder)?.();
    this.#waiting.delete(holder);
    this.admit();
  }

  admit(): void {
    for (const [holder, wake] of this.#waiting) {
      if (this.#holders.size >= this.#limit()) return;
      if (this.#holders.values().some(({ lane }) => lane === holder.lane)) continue;
      this.#waiting.delete(holder);
      this.#holders.add(holder);
      wake();
    }
  }
}
