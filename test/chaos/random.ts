import { hash } from 'node:crypto';

/** Seeded choices. Each name has a stream of its own, so that one part's timing does not shift another's choices. */
export class Random {
  readonly #stream: string;
  #drawn = 0;

  constructor(seed: number, name: string) {
    this.#stream = `${seed} ${name}`;
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number) {
    return Math.floor((hash('sha256', `${this.#stream} ${this.#drawn++}`, 'buffer').readUInt32BE() / 2 ** 32) * limit);
  }

  percent(chance: number) {
    return this.below(100) < chance;
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)]!;
  }

  /** Deals every choice once before any comes again, so that a short run meets as many as it can. */
  deck<T>(choices: readonly T[]) {
    let left: T[] = [];
    return () => {
      if (left.length === 0) left = [...choices];
      return left.splice(this.below(left.length), 1)[0]!;
    };
  }
}
