import { SECOND_MS } from '../base/clock.ts';
import type { Attachment, InboundMessage, Quote } from '../channels/channel.ts';
import { selectedText } from '../channels/quote.ts';
import type { SqlValue, Store } from '../store/store.ts';

/** A quote with no usable id still has its message's time, which is this close to ours. */
const TIME_TOLERANCE_MS = 2 * SECOND_MS;

export interface Quotable {
  text: string;
  attachment?: Attachment;
}

export interface Said extends Quotable {
  at: number;
  /** Who said it, in a group; missing for our own words. */
  speaker?: string;
}

export interface ResolvedQuote extends Quotable {
  /** Set when it quotes one of our answers. */
  sessionId?: string;
}

interface Row {
  content: string;
  sessionId: string | null;
}

/** Recent messages in both directions, since a quote usually comes as an id that the service will not look up. */
export class Quotes {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  record(message: Said & { contactId: string; messageId?: string; sessionId?: string | null }): void {
    const { contactId, messageId, at, sessionId, text, attachment, speaker } = message;
    this.#store.run(
      // An answer that goes out after its session was archived must not lead back into it.
      `INSERT INTO quotable (contactId, messageId, at, content, sessionId)
       VALUES (?, ?, ?, ?, (SELECT id FROM sessions WHERE id = ? AND NOT archived))`,
      contactId,
      messageId ?? null,
      at,
      JSON.stringify({ text, attachment, speaker }),
      sessionId ?? null,
    );
  }

  /** Oldest first. */
  recent(contactId: string, count: number): Said[] {
    return this.#latest('contactId = ?', count, contactId);
  }

  /** What our sessions have said, oldest first. */
  answers(contactId: string, count: number): string[] {
    return this.#latest('contactId = ? AND sessionId IS NOT NULL', count, contactId).map(({ text }) => text);
  }

  /** What others said between our last answer and this message. */
  leadingUpTo(contactId: string, { createdAt }: Pick<InboundMessage, 'createdAt'>, count: number): Said[] {
    const condition = `contactId = ?1 AND at < ?2 AND id > (SELECT coalesce(max(id), 0) FROM quotable
      WHERE contactId = ?1 AND sessionId IS NOT NULL AND at < ?2)`;
    return this.#latest(condition, count, contactId, createdAt).filter(({ speaker }) => speaker !== undefined);
  }

  resolve(contactId: string, quote: Quote): ResolvedQuote | undefined {
    const hasContent = quote.text !== undefined || quote.attachment !== undefined;
    const row = this.#byId(contactId, quote) ?? (hasContent ? undefined : this.#byTime(contactId, quote));
    if (!row && !hasContent) return undefined;
    const known = row && (JSON.parse(row.content) as Quotable);
    const text = known?.text ?? quote.text ?? '';
    return {
      text: quote.selection ? selectedText(text, quote.selection) : text,
      attachment: quote.attachment ?? known?.attachment,
      sessionId: row?.sessionId ?? undefined,
    };
  }

  #latest(condition: string, count: number, ...params: SqlValue[]): Said[] {
    const sql = `SELECT at, content FROM quotable WHERE ${condition} ORDER BY id DESC LIMIT ?`;
    const rows = this.#store.all<{ at: number; content: string }>(sql, ...params, count);
    return rows.map(({ at, content }) => ({ ...(JSON.parse(content) as Said), at })).reverse();
  }

  #byId(contactId: string, { messageId }: Quote): Row | undefined {
    if (messageId === undefined) return undefined;
    return this.#store.get('SELECT * FROM quotable WHERE contactId = ? AND messageId = ?', contactId, messageId);
  }

  #byTime(contactId: string, { createdAt }: Quote): Row | undefined {
    if (createdAt === undefined) return undefined;
    return this.#store.get(
      'SELECT * FROM quotable WHERE contactId = ?1 AND abs(at - ?2) <= ?3 ORDER BY abs(at - ?2) LIMIT 1',
      contactId,
      createdAt,
      TIME_TOLERANCE_MS,
    );
  }
}
