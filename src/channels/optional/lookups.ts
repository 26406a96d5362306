import { type Clock, MINUTE_MS } from '../../base/clock.ts';

const KEEP_MS = 10 * MINUTE_MS;
const MAX_ENTRIES = 1000;

/** Remembers member lists and names for a while. A failed lookup is not remembered. */
export class Lookups<T> {
  readonly #clock: Clock;
  readonly #entries = new Map<string, { value: T; at: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Looks again early when what it remembers does not `suffice`, as for a member who has just joined. */
  async get(key: string, look: () => Promise<T>, suffices: (value: T) => boolean = () => true): Promise<T> {
    const known = this.#entries.get(key);
    if (known && this.#clock.now() - known.at < KEEP_MS && suffices(known.value)) return known.value;
    const value = await look();
    if (this.#entries.size >= MAX_ENTRIES) this.#entries.clear();
    this.#entries.set(key, { value, at: this.#clock.now() });
    return value;
  }
}
