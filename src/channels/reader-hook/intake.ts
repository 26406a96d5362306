import type { ChannelSink, FoundChat } from '../channel.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { Ledger, type Unstamped } from '../optional/ledger.ts';
import { Lookups } from '../optional/lookups.ts';
import { mentions } from '../optional/mentions.ts';
import { parseEvent, parseRow, type Sighting } from './messages.ts';
import { MAX_ROWS, type Reader, ReaderError } from './reader.ts';

const USUAL_ROWS = 50;
const REMEMBERED_EVENTS = 2000;

export interface Connection {
  sink: ChannelSink;
  signal: AbortSignal;
  ownId: string;
}

/** In whole seconds, both included. */
export interface Gap {
  from: number;
  to: number;
}

/** Hands over each message once, whether the stream or the history shows it first. */
export class Intake {
  readonly #reader: Reader;
  readonly #parts: ChannelParts;
  readonly #names: Lookups<string | undefined>;
  /** By chat and likeness: the `rawid` of each event, in the order they came. */
  readonly #twins = new Map<string, unknown[]>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(reader: Reader, parts: ChannelParts) {
    this.#reader = reader;
    this.#parts = parts;
    this.#names = new Lookups(parts.clock);
  }

  async takeEvent(event: Fields, connection: Connection): Promise<void> {
    const sighting = parseEvent(event);
    if (!sighting || sighting.sender.id === connection.ownId) return;
    const key = `${sighting.chatId} ${sighting.likeness}`;
    const twins = this.#twins.get(key) ?? [];
    if (!twins.includes(event.rawid)) twins.push(event.rawid);
    this.#twins.set(key, twins);
    const [oldest = ''] = this.#twins.keys();
    if (this.#twins.size > REMEMBERED_EVENTS) this.#twins.delete(oldest);
    const message = identify(sighting, twins.indexOf(event.rawid));
    await this.#handOver(sighting.chatId, connection, (ledger) => (ledger.has(message) ? [] : [message]));
  }

  async takeHistory(chat: FoundChat, { from, to }: Gap, connection: Connection): Promise<void> {
    let rows = await this.#reader.history(chat.chatId, USUAL_ROWS, connection.signal);
    if (rows.length >= USUAL_ROWS && Number(rows[0]?.createTime) >= from) {
      rows = await this.#reader.history(chat.chatId, MAX_ROWS, connection.signal);
    }
    const sightings = rows
      .flatMap((row) => parseRow(row, chat) ?? [])
      .filter(({ second, sender }) => second >= from && second <= to && sender.id !== connection.ownId);
    const alike = Map.groupBy(sightings, ({ likeness }) => likeness);
    const messages = sightings.map((each) => identify(each, alike.get(each.likeness)?.indexOf(each) ?? 0));
    await this.#handOver(chat.chatId, connection, (ledger) => messages.filter((each) => ledger.isNew(each)));
  }

  /** One at a time, since each rewrites the chat's ledger. */
  #handOver(chatId: string, connection: Connection, choose: (ledger: Ledger) => Unstamped[]): Promise<void> {
    const done = this.#last.then(async () => {
      const ledger = new Ledger(connection.sink, chatId);
      const messages: Unstamped[] = [];
      for (const message of choose(ledger)) messages.push(await this.#withNames(message, connection));
      await ledger.handOver(messages);
    });
    this.#last = Promise.allSettled([done]);
    return done;
  }

  async #withNames(message: Unstamped, { ownId, signal }: Connection): Promise<Unstamped> {
    const { sender, text } = message;
    const remark = sender.remark ?? (await this.#nameOf(sender.id, signal));
    const ownName = /[@＠]/.test(text) ? await this.#nameOf(ownId, signal) : undefined;
    const mentionsUs = mentions(text, [ownName, ...this.#parts.settings.get('channels.ownNames')]);
    return { ...message, sender: { ...sender, remark }, mentionsUs };
  }

  async #nameOf(id: string, signal: AbortSignal): Promise<string | undefined> {
    try {
      return await this.#names.get(id, async () => asText((await this.#reader.contact(id, signal))?.displayName));
    } catch (error) {
      if (error instanceof ReaderError) return undefined;
      throw error;
    }
  }
}

function identify({ likeness, ...message }: Sighting, position: number): Unstamped {
  return { ...message, id: `${likeness}.${position}` };
}
