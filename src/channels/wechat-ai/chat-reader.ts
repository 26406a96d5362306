import { HttpError } from '../../net/http-error.ts';
import type { ChannelSink } from '../channel.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import { Ledger, type Unstamped } from '../optional/ledger.ts';
import { WECHAT_TYPES } from '../optional/wechat.ts';
import { type Mcp, ToolError } from './mcp.ts';
import { isSilentVoice, needsParsing, parseContent, stampOf } from './messages.ts';
import { MAX_PAGE_ROWS, readPage, readParsed } from './pages.ts';
import type { Chat, People } from './people.ts';

const USUAL_PAGE_ROWS = 50;

export interface Listing {
  chat: Chat;
  lastRow: Fields;
}

export interface ReaderParts {
  mcp: Mcp;
  people: People;
  sink: ChannelSink;
  signal: AbortSignal;
  ownId: string;
  /** Whether we have lately sent this text to the chat. */
  isEcho(chatId: string, text: unknown): boolean;
}

/** Hands over what is new in one chat. */
export class ChatReader {
  readonly #with: ReaderParts;

  constructor(parts: ReaderParts) {
    this.#with = parts;
  }

  async markAsHistory(listing: Listing, second: number): Promise<void> {
    const stamps = (await this.#rows(listing, USUAL_PAGE_ROWS)).map(stampOf);
    const history = stamps.filter((stamp) => stamp.second === second);
    await new Ledger(this.#with.sink, listing.chat.chatId).handOver([], history);
  }

  async read(listing: Listing, fromSecond: number): Promise<void> {
    const { chat } = listing;
    const ledger = new Ledger(this.#with.sink, chat.chatId);
    const isNew = (row: Fields): boolean => stampOf(row).second >= fromSecond && ledger.isNew(stampOf(row));
    let page = await this.#rows(listing, USUAL_PAGE_ROWS);
    if (page.length >= USUAL_PAGE_ROWS && isNew(page[0] ?? {})) page = await this.#rows(listing, MAX_PAGE_ROWS);

    const fresh = page.filter((row) => isNew(row) && !isSilentVoice(row));
    const written = fresh.filter((row) => this.#isFromMember(row, chat));
    const unparsed = written.find(needsParsing);
    const parsed = unparsed && (await this.#parsed(chat, page.length - page.indexOf(unparsed)));
    const messages: Unstamped[] = [];
    for (const row of written) messages.push(await this.#toMessage(parsed?.get(stampOf(row).id) ?? row, chat));
    await ledger.handOver(messages, fresh.filter((row) => !written.includes(row)).map(stampOf));
  }

  async #rows({ chat, lastRow }: Listing, limit: number): Promise<Fields[]> {
    try {
      return await readPage(this.#with.mcp, chat.chatId, limit, this.#with.signal);
    } catch (error) {
      // A group that was just joined is listed before it can be read.
      const isUnknown = error instanceof ToolError && ['not_found', 'ok'].includes(error.status ?? '');
      if (isUnknown && asText(lastRow.text)) return [lastRow];
      throw error;
    }
  }

  /** Media that cannot be parsed must not hold up the chat for good. */
  async #parsed({ chatId }: Chat, depth: number): Promise<Map<string, Fields> | undefined> {
    try {
      return (await readParsed(this.#with.mcp, chatId, depth, this.#with.signal)).rows;
    } catch (error) {
      if (error instanceof ToolError || (error instanceof HttpError && error.failure === 'too-large')) return undefined;
      throw error;
    }
  }

  #isFromMember(row: Fields, { chatId }: Chat): boolean {
    if (row.type === WECHAT_TYPES.system || row.type === WECHAT_TYPES.pat) return false;
    const sender = asText(row.sender_username);
    return sender === undefined ? !this.#with.isEcho(chatId, row.text) : sender !== this.#with.ownId;
  }

  async #toMessage(row: Fields, chat: Chat): Promise<Unstamped> {
    const { people, ownId, signal } = this.#with;
    const { chatId, isGroup, chatName } = chat;
    const content = parseContent(row, chatId);
    const sender = await people.senderOf(row, chat, signal);
    const mentionsUs = await people.isMentioned(ownId, content.text, chat, signal);
    return { ...stampOf(row), chatId, isGroup, chatName, sender, ...content, mentionsUs };
  }
}
