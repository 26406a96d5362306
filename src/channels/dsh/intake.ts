import type { ChannelSink, InboundMessage } from '../channel.ts';
import { asId, asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import type { Login } from './api.ts';
import type { Directory } from './directory.ts';
import { parseMessage, seqOf } from './messages.ts';

const REMEMBERED_SENDS = 200;

export interface Connection {
  sink: ChannelSink;
  signal: AbortSignal;
  login: Login;
}

export const cursorName = (convId: string): string => `chat:${convId}`;

/** Hands over each message once and in order, whether the socket or a poll brought it. */
export class Intake {
  readonly #directory: Directory;
  readonly #parts: ChannelParts;
  readonly #lastTimes = new Map<string, number>();
  #sends: { convId: string; text: string; at: number }[] = [];

  constructor(directory: Directory, parts: ChannelParts) {
    this.#directory = directory;
    this.#parts = parts;
  }

  noteSend(convId: string, text: string): void {
    this.#sends = [...this.#sends.slice(1 - REMEMBERED_SENDS), { convId, text, at: this.#parts.clock.now() }];
  }

  async take(rows: Fields[], connection: Connection): Promise<void> {
    for (const [convId, batch] of Map.groupBy(rows, (row) => asId(row.convId))) {
      if (convId === undefined) continue;
      const seen = Number(connection.sink.cursor(cursorName(convId)) ?? 0);
      const bySeq = new Map(batch.filter((row) => seqOf(row) > seen).map((row) => [seqOf(row), row]));
      const fresh = [...bySeq.values()].toSorted((a, b) => seqOf(a) - seqOf(b));
      if (fresh.length > 0) await this.#handOver(convId, fresh, connection);
    }
  }

  async #handOver(convId: string, rows: Fields[], { sink, signal, login }: Connection): Promise<void> {
    const { ownId, ownName } = login;
    const conversation = await this.#directory.conversation(convId, signal);
    const ownNames = [ownName, ...this.#parts.settings.get('channels.ownNames')];
    const latestTimes = this.#latestTimes(convId, rows, ownId);
    const messages: InboundMessage[] = [];
    for (const [index, row] of rows.entries()) {
      const members = await this.#directory.members(
        convId,
        signal,
        row.type === 'system' ? undefined : asId(row.sender),
      );
      const message = parseMessage(row, { conversation, members, ownId, ownNames });
      if (!message) continue;
      const createdAt = Math.max(latestTimes[index] ?? 0, (this.#lastTimes.get(convId) ?? 0) + 1);
      this.#lastTimes.set(convId, createdAt);
      messages.push({ ...message, createdAt });
    }
    await sink.receive(messages, { name: cursorName(convId), value: String(seqOf(rows.at(-1) ?? {})) });
  }

  /**
   * A message is dated by its arrival, but before any send of ours that follows it: a "yes" that waited out a
   * disconnect must not approve a prompt that was sent meanwhile.
   */
  #latestTimes(convId: string, rows: Fields[], ownId: string): number[] {
    let latest = this.#parts.clock.now() + 1;
    const times = rows.toReversed().map((row) => {
      const text = asId(row.sender) === ownId ? asText(row.text) : undefined;
      const send = this.#sends.findLast((each) => each.convId === convId && each.text === text);
      this.#sends = this.#sends.filter((each) => each !== send);
      return (latest = Math.min(latest, send?.at ?? Infinity) - 1);
    });
    return times.toReversed();
  }
}
