import type { ChannelLimits } from '../../channels/channel.ts';
import type { Store } from '../../store/store.ts';

/** Our count of what the service will still take from us in one chat. It is on disk, as the service's own count is. */
export interface Budget {
  /** When the user last wrote. */
  openedAt: number;
  used: number;
  /** The service said no before our count did. */
  refused: 0 | 1;
  /** Sends in a row that came with no proof of delivery. */
  unconfirmed: number;
}

export function sendsLeft(budget: Budget, { allowance }: ChannelLimits, now: number): number {
  if (budget.refused) return 0;
  if (!allowance) return Infinity;
  return now - budget.openedAt >= allowance.windowMs ? 0 : Math.max(0, allowance.sends - budget.used);
}

export class Budgets {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  of(contactId: string): Budget {
    const sql = 'SELECT openedAt, used, refused, unconfirmed FROM budgets WHERE contactId = ?';
    return this.#store.get(sql, contactId) ?? { openedAt: 0, used: 0, refused: 0, unconfirmed: 0 };
  }

  change(contactId: string, change: (budget: Budget) => Partial<Budget>): void {
    const before = this.of(contactId);
    const { openedAt, used, refused, unconfirmed } = { ...before, ...change(before) };
    this.#store.run(
      'INSERT OR REPLACE INTO budgets VALUES (?, ?, ?, ?, ?)',
      contactId,
      openedAt,
      used,
      refused,
      unconfirmed,
    );
  }
}
