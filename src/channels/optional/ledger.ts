import { SECOND_MS } from '../../base/clock.ts';
import type { ChannelSink, InboundMessage } from '../channel.ts';

/** How far behind a chat's newest message another may still turn up, as one that waits for its transcript does. */
export const OVERLAP_SECONDS = 300;

export interface Stamped {
  id: string;
  /** The service's time, in whole seconds. */
  second: number;
}

export type Unstamped = Stamped & Omit<InboundMessage, 'createdAt'>;

/** Which recent messages of one chat have been handed over. It takes the place of a cursor that the service lacks. */
export class Ledger {
  readonly #sink: ChannelSink;
  readonly #name: string;
  readonly #seen: Map<string, number>;
  readonly #newest: number;

  constructor(sink: ChannelSink, chatId: string) {
    this.#sink = sink;
    this.#name = `chat:${chatId}`;
    this.#seen = new Map(JSON.parse(sink.cursor(this.#name) ?? '[]') as [string, number][]);
    this.#newest = Math.max(0, ...this.#seen.values());
  }

  has({ id }: Stamped): boolean {
    return this.#seen.has(id);
  }

  /** Whatever is older than the ledger remembers counts as seen. */
  isNew(message: Stamped): boolean {
    return !this.has(message) && message.second >= this.#newest - OVERLAP_SECONDS;
  }

  /** Stores the messages together with the ledger. `skipped` ones are only marked as seen. */
  async handOver(messages: Unstamped[], skipped: Stamped[] = []): Promise<void> {
    if (messages.length + skipped.length === 0) return;
    const stamped = messages.map(({ second, ...message }) => {
      // The last millisecond, so that a reply is never dated before its prompt; one more for each that came before.
      const before = [...this.#seen.values()].filter((other) => other === second).length;
      this.#seen.set(message.id, second);
      return { ...message, createdAt: (second + 1) * SECOND_MS - 1 + before };
    });
    for (const { id, second } of skipped) this.#seen.set(id, second);
    const oldest = Math.max(...this.#seen.values()) - OVERLAP_SECONDS;
    const kept = [...this.#seen].filter(([, second]) => second >= oldest);
    await this.#sink.receive(stamped, { name: this.#name, value: JSON.stringify(kept) });
  }
}
