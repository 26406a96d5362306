import { SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { asFields } from '../ilink/wire.ts';
import { type ChannelParts, START_CURSOR } from '../optional/backend.ts';
import { OVERLAP_SECONDS } from '../optional/ledger.ts';
import { readAccount } from './account.ts';
import { ChatReader, type Listing, type ReaderParts } from './chat-reader.ts';
import { ToolError } from './mcp.ts';
import { stampOf } from './messages.ts';
import { chatOf } from './people.ts';

const MAX_LISTED_CHATS = 100;
/** The longest that a late transcript, or a chat that failed, waits to be read again. */
const MAX_REREAD_MS = 30 * SECOND_MS;

interface Watch {
  listing: Listing;
  changedAt: number;
  readAt: number;
}

/** The server pushes nothing and has no cursor, so its list of recent chats is watched for changes. */
export class Poller {
  readonly #parts: ChannelParts;
  readonly #with: Omit<ReaderParts, 'ownId'>;
  readonly #watches = new Map<string, Watch>();

  constructor(parts: ChannelParts, reading: Omit<ReaderParts, 'ownId'>) {
    this.#parts = parts;
    this.#with = reading;
  }

  async run(): Promise<void> {
    const { clock, settings } = this.#parts;
    const { signal } = this.#with;
    while (!signal.aborted) {
      await this.#round();
      await sleep(clock, settings.get('channels.wechatAi.pollSeconds') * SECOND_MS, signal);
    }
  }

  async #round(): Promise<void> {
    const { clock, settings, log } = this.#parts;
    const { mcp, sink, signal } = this.#with;
    const { ownId } = await readAccount(mcp, settings, signal);
    const reader = new ChatReader({ ...this.#with, ownId });
    const listings = await this.#list();
    const fromSecond = await this.#start(ownId, listings, reader);
    sink.status({ state: 'connected' });

    const changed = listings.filter((each) => stampOf(each.lastRow).second >= fromSecond && this.#note(each));
    // More chats may have changed than the list can hold, so every known one is read.
    if (changed.length === MAX_LISTED_CHATS) for (const { listing } of this.#watches.values()) this.#watch(listing);
    for (const watch of this.#watches.values()) {
      if (!isDue(watch, clock.now())) continue;
      watch.readAt = clock.now();
      try {
        await reader.read(watch.listing, fromSecond);
      } catch (error) {
        // Keeps it due for as long as it fails.
        watch.changedAt = Math.max(watch.changedAt, watch.readAt - MAX_REREAD_MS);
        // Throws when it is the server that fails, and not just this chat.
        if (!(error instanceof ToolError)) await readAccount(mcp, settings, signal);
        log.warn(`wechat-ai: ${watch.listing.chat.chatId} cannot be read for now. ${describeError(error)}`);
      }
    }
  }

  async #list(): Promise<Listing[]> {
    const { mcp, signal } = this.#with;
    const entries = await mcp.list('get_recent_chats', { limit: MAX_LISTED_CHATS }, 'chats', signal);
    return entries.flatMap((entry) => {
      const chat = chatOf(asFields(entry.contact) ?? {});
      return chat ? { chat, lastRow: asFields(entry.last_message) ?? {} } : [];
    });
  }

  /** The second in which history ends. The first start takes it from the server, whose clock may differ from ours. */
  async #start(ownId: string, listings: Listing[], reader: ChatReader): Promise<number> {
    const { sink } = this.#with;
    const [account, stored] = (sink.cursor(START_CURSOR) ?? '').split(' ');
    if (account === ownId) return Number(stored);
    const newest = Math.max(0, ...listings.map(({ lastRow }) => stampOf(lastRow).second));
    const second = newest || Math.floor(this.#parts.clock.now() / SECOND_MS);
    const atTheEdge = listings.filter(({ lastRow }) => stampOf(lastRow).second === second);
    const marks = await Promise.allSettled(atTheEdge.map((listing) => reader.markAsHistory(listing, second)));
    const start = marks.every(({ status }) => status === 'fulfilled') ? second : second + 1;
    await sink.receive([], { name: START_CURSOR, value: `${ownId} ${start}` });
    return start;
  }

  /** Tells whether the chat has changed. */
  #note(listing: Listing): boolean {
    const known = this.#watches.get(listing.chat.chatId);
    const isSame = known && stampOf(known.listing.lastRow).id === stampOf(listing.lastRow).id;
    if (isSame) known.listing = listing;
    else this.#watch(listing);
    return !isSame;
  }

  #watch(listing: Listing): void {
    this.#watches.set(listing.chat.chatId, { listing, changedAt: this.#parts.clock.now(), readAt: -Infinity });
  }
}

/** A late transcript does not change the list, so after a change a chat is read again, at growing intervals. */
function isDue({ changedAt, readAt }: Watch, now: number): boolean {
  const quietMs = readAt - changedAt;
  return quietMs <= OVERLAP_SECONDS * SECOND_MS && now - readAt >= Math.min(quietMs, MAX_REREAD_MS);
}
