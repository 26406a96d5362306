import { SECOND_MS } from '../base/clock.ts';
import type { Attachment, Quote } from '../channels/channel.ts';
import { selectedText } from '../channels/quote.ts';
import type { Store } from '../store/store.ts';

/** A quote with no usable id still has its message's time, which is this close to ours. */
const TIME_TOLERANCE_MS = 2 * SECOND_MS;

export interface Quotable {
  text: string;
  attachment?: Attachment;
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

  record(message: Quotable & { contactId: string; messageId?: string; at: number; sessionId?: string | null }): void {
    const { contactId, messageId, at, sessionId, text, attachment } = message;
    this.#store.run(
      'INSERT INTO quotable (contactId, messageId, at, content, sessionId) VALUES (?, ?, ?, ?, ?)',
      contactId,
      messageId ?? null,
      at,
      JSON.stringify({ text, attachment }),
      sessionId ?? null,
    );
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
