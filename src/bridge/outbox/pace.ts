import type { ChannelLimits } from '../../channels/channel.ts';
import type { Store } from '../../store/store.ts';

/** When the last few sends of a lane went out. It is on disk, since another window may take over within a moment. */
export class Pace {
  readonly #store: Store;
  readonly #lane: string;
  readonly #limit: ChannelLimits['pace'];

  constructor(store: Store, lane: string, limit: ChannelLimits['pace']) {
    this.#store = store;
    this.#lane = lane;
    this.#limit = limit;
  }

  waitMs(now: number): number {
    const { sends, perMs } = this.#limit;
    const age = now - (this.#recent().at(-sends) ?? -Infinity);
    // A clock that was set far back must not hold the chat up until it has caught up.
    return Math.abs(age) < perMs ? perMs - age : 0;
  }

  /** A send is noted as it starts, and again as it ends: an upload can be slow, and the service goes by arrival. */
  note(at: number, startedAt?: number): void {
    const recent = this.#recent();
    const others = recent.filter((_, index) => startedAt === undefined || index !== recent.indexOf(startedAt));
    const latest = [...others, at].slice(-this.#limit.sends);
    this.#store.run('INSERT OR REPLACE INTO paces VALUES (?, ?)', this.#lane, JSON.stringify(latest));
  }

  #recent(): number[] {
    const row = this.#store.get<{ recentSends: string }>('SELECT recentSends FROM paces WHERE lane = ?', this.#lane);
    return row ? (JSON.parse(row.recentSends) as number[]) : [];
  }
}
