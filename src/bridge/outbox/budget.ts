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
  recentSends: number[];
}

export type SendDecision = { kind: 'send' } | { kind: 'wait'; ms: number } | { kind: 'hold' };

export function sendsLeft(budget: Budget, { allowance }: ChannelLimits, now: number): number {
  if (budget.refused) return 0;
  if (!allowance) return Infinity;
  return now - budget.openedAt >= allowance.windowMs ? 0 : Math.max(0, allowance.sends - budget.used);
}

export function decideSend(budget: Budget, limits: ChannelLimits, now: number): SendDecision {
  if (sendsLeft(budget, limits, now) === 0) return { kind: 'hold' };
  const { sends, perMs } = limits.pace;
  const age = now - (budget.recentSends.at(-sends) ?? -Infinity);
  // A clock that was set far back must not hold the chat up until it has caught up.
  return Math.abs(age) < perMs ? { kind: 'wait', ms: perMs - age } : { kind: 'send' };
}

export class Budgets {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  of(contactId: string): Budget {
    const row = this.#store.get<Omit<Budget, 'recentSends'> & { recentSends: string }>(
      'SELECT openedAt, used, refused, unconfirmed, recentSends FROM budgets WHERE contactId = ?',
      contactId,
    );
    if (!row) return { openedAt: 0, used: 0, refused: 0, unconfirmed: 0, recentSends: [] };
    return { ...row, recentSends: JSON.parse(row.recentSends) as number[] };
  }

  change(contactId: string, change: (budget: Budget) => Partial<Budget>): void {
    const before = this.of(contactId);
    const { openedAt, used, refused, unconfirmed, recentSends } = { ...before, ...change(before) };
    const values = [openedAt, used, refused, unconfirmed, JSON.stringify(recentSends)];
    this.#store.run('INSERT OR REPLACE INTO budgets VALUES (?, ?, ?, ?, ?, ?)', contactId, ...values);
  }
}
