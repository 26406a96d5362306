import type { ChannelStatus } from '../channel.ts';
import type { Credentials } from './accounts.ts';
import { Poller, type PollerOptions } from './poller.ts';

/** The account that most needs the user's attention speaks for the channel. */
const BY_URGENCY: ChannelStatus['state'][] = ['expired', 'retrying', 'connecting', 'connected'];

/** Keeps one poller running for each account. */
export class Pollers {
  readonly #options: Omit<PollerOptions, 'account'>;
  readonly #byToken = new Map<string, Poller>();
  readonly #running = new Set<Promise<void>>();

  constructor(options: Omit<PollerOptions, 'account'>) {
    this.#options = options;
  }

  get status(): ChannelStatus {
    const statuses = [...this.#byToken.values()].map((poller) => poller.status);
    statuses.sort((a, b) => BY_URGENCY.indexOf(a.state) - BY_URGENCY.indexOf(b.state));
    return statuses[0] ?? { state: 'logged-out' };
  }

  of(account: Credentials): Poller | undefined {
    return this.#byToken.get(account.token);
  }

  /** Accounts that stay are not disturbed. */
  follow(accounts: Credentials[]): void {
    for (const [token, poller] of this.#byToken) {
      if (accounts.some((account) => account.token === token)) continue;
      poller.retire();
      this.#byToken.delete(token);
    }
    for (const account of accounts) {
      if (this.of(account)) continue;
      const poller = new Poller({ ...this.#options, account });
      this.#byToken.set(account.token, poller);
      const running = poller.run().finally(() => this.#running.delete(running));
      this.#running.add(running);
    }
  }

  restart(): void {
    for (const poller of this.#byToken.values()) poller.restart();
  }

  async finished(): Promise<void> {
    await Promise.all(this.#running);
  }
}
