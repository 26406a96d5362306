import type { Attachment, InboundMessage } from '../channel.ts';
import { asFields, asInteger, asText, type Fields } from '../ilink/wire.ts';
import type { Stamped } from '../optional/ledger.ts';
import { WECHAT_TYPES as TYPES } from '../optional/wechat.ts';

/** Names a row, and which of its media is meant. An `Attachment` carries it as JSON. */
export interface MediaLocator {
  chatId: string;
  rowId: string;
  part: 'image' | 'quote_image' | 'file';
}

export type Content = Pick<InboundMessage, 'text' | 'quote' | 'attachments' | 'unreadable'>;

export function stampOf(row: Fields): Stamped {
  const second = asInteger(row.create_time) ?? 0;
  return { id: `${asInteger(row.local_id) ?? ''}@${second}`, second };
}

export function oldestFirst(rows: Fields[]): Fields[] {
  const order = (row: Fields): number => asInteger(row.sort_seq) ?? 0;
  return rows.toSorted((a, b) => stampOf(a).second - stampOf(b).second || order(a) - order(b));
}

/** Its transcript may still come. */
export const isSilentVoice = (row: Fields): boolean => row.type === TYPES.voice && !transcriptOf(row);

/** Only with `parse_media` does such a row tell its words or its name. */
export const needsParsing = ({ type }: Fields): boolean =>
  type === TYPES.quote || type === TYPES.file || type === TYPES.waitingFile || type === TYPES.sticker;

export function parseContent(row: Fields, chatId: string): Content {
  const text = asText(row.text) ?? '';
  const media = (part: MediaLocator['part']): Attachment => ({
    kind: part === 'file' ? 'file' : 'image',
    locator: JSON.stringify({ chatId, rowId: stampOf(row).id, part } satisfies MediaLocator),
  });
  const unreadable = { text: '', attachments: [], unreadable: true };
  switch (row.type) {
    case TYPES.text:
    case TYPES.otherText:
      return { text, attachments: [] };
    case TYPES.voice:
      return { text: transcriptOf(row), attachments: [] };
    case TYPES.image:
      return { text: '', attachments: [media('image')] };
    case TYPES.sticker:
      return asInteger(row.image_content_index) ? { text: '', attachments: [media('image')] } : unreadable;
    case TYPES.file:
    case TYPES.waitingFile:
      return {
        text: '',
        attachments: [{ ...media('file'), name: asText(row.file_name), bytes: asInteger(row.file_size) }],
      };
    case TYPES.quote: {
      if (!text) return unreadable;
      const quoted = asFields(row.quote) ?? {};
      const { own, rest } = splitQuote(text, quoted);
      const hasPicture = quoted.type === TYPES.image || asInteger(row.quote_image_content_index);
      const quote = { text: asText(quoted.text) ?? rest, attachment: hasPicture ? media('quote_image') : undefined };
      return { text: own, quote, attachments: [] };
    }
    default:
      return unreadable;
  }
}

function transcriptOf(row: Fields): string {
  return (asText(row.voice_to_text) ?? asText(row.text)?.replace(/^【语音】/, '') ?? '').trim();
}

/** Where the ending is not the expected one, as when it was cut short, the first marker ends the sender's words. */
function splitQuote(text: string, quoted: Fields): { own: string; rest?: string } {
  const ending = `\n引用：${asText(quoted.sender_display) ?? ''}: ${asText(quoted.text) ?? ''}`;
  if (text.endsWith(ending)) return { own: text.slice(0, -ending.length) };
  const marker = /(?:^|\n)引用：/.exec(text);
  return marker
    ? { own: text.slice(0, marker.index), rest: text.slice(marker.index + marker[0].length) }
    : { own: text };
}
