import { md5 } from './cdn.ts';
import { bareNumber, ITEM } from './wire.ts';

export interface QuoteOptions {
  /** A bubble from the bot, or a message that the user sent. */
  quote?: { id: string; createdAt: number; text: string };
  /** `id`, the default, carries no content; `inline` is the old form with the text; `type-8` has neither. */
  quoteForm?: 'id' | 'inline' | 'type-8' | 'svr-id';
  /** Quotes only this part of the text, which implies the `svr-id` form. */
  selection?: string;
  /** Where the occurrences of the selection's last character are counted from. */
  selectionCounted?: 'from-top' | 'after-start';
}

export function referenceTo({ quote, quoteForm = 'id', selection, selectionCounted }: QuoteOptions) {
  if (!quote) return undefined;
  if (selection !== undefined) {
    return { svr_id: bareNumber(quote.id), partial_text: locate(quote.text, selection, selectionCounted) };
  }
  return {
    id: { message_item: { type: 0, msg_id: quote.id, create_time_ms: Math.floor(quote.createdAt / 1000) * 1000 } },
    inline: { title: quote.text.slice(0, 20), message_item: { type: ITEM.text, text_item: { text: quote.text } } },
    'type-8': { message_item: { type: 8 } },
    'svr-id': { svr_id: bareNumber(quote.id) },
  }[quoteForm];
}

function locate(text: string, selection: string, counted: QuoteOptions['selectionCounted']) {
  const from = text.indexOf(selection);
  if (from < 0 || !selection) throw new Error(`The quoted message does not contain "${selection}".`);
  const characters = Array.from(selection);
  const [start, end] = [characters[0]!, characters.at(-1)!];
  const beforeEnd = text.slice(
    counted === 'after-start' ? from + start.length : 0,
    from + selection.length - end.length,
  );
  const startindex = text.slice(0, from).split(start).length - 1;
  return { start, end, startindex, endindex: beforeEnd.split(end).length - 1, quotemd5: md5(selection) };
}
