/** Hands things out once each, to the first caller who asks for a match, whether they come before or after. */
export class Feed<T> {
  readonly #unclaimed = new Set<T>();
  readonly #waiters = new Set<(item: T) => boolean>();

  push(item: T) {
    for (const claim of this.#waiters) if (claim(item)) return;
    this.#unclaimed.add(item);
  }

  clear() {
    this.#unclaimed.clear();
  }

  /** The timeout is in real time, whatever clock the test runs on. */
  take(matches: (item: T) => boolean, timeoutMs: number, explain: () => string): Promise<T> {
    for (const item of this.#unclaimed) {
      if (matches(item) && this.#unclaimed.delete(item)) return Promise.resolve(item);
    }
    // Made here so that its stack points at the line of the test.
    const failure = new Error();
    return new Promise((resolve, reject) => {
      const claim = (item: T) => {
        if (!matches(item)) return false;
        clearTimeout(timer);
        this.#waiters.delete(claim);
        resolve(item);
        return true;
      };
      const timer = setTimeout(() => {
        this.#waiters.delete(claim);
        reject(Object.assign(failure, { message: explain() }));
      }, timeoutMs);
      this.#waiters.add(claim);
    });
  }
}
