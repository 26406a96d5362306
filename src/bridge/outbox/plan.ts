import type { Language } from '../../base/language.ts';
import type { OutboundContent } from '../../channels/channel.ts';
import { chunk } from '../../text/chunk.ts';
import { formatForChat } from '../../text/format.ts';
import { phrases } from './phrases.ts';

/** When the whole goes as a file, this many parts go before it as text. */
const PARTS_BEFORE_FILE = 3;

/** Room for "(10/10)" and the blank lines between a part and its trimmings. */
const NUMBERING_CHARS = 20;

/** However long the trimmings are, a part carries at least this much. */
const MIN_BODY_CHARS = 100;

export interface Letter {
  markdown: string;
  header?: string;
  footer?: string;
  /** What a file should hold, when the start of it was streamed before `markdown`. */
  whole?: string;
}

export type Planned =
  | OutboundContent
  /** Written to a file when its turn comes; `rest` goes as text if the file cannot. */
  | { kind: 'document'; name: string; text: string; rest: string[] };

export interface Layout {
  style: 'markdown' | 'plain';
  maxChars: number;
  /** How many sends this letter may take, at least 2. */
  slots: number;
  canSendFiles: boolean;
  language: Language;
}

export const joinBlocks = (...blocks: (string | false | undefined)[]): string => blocks.filter(Boolean).join('\n\n');

/** Turns a letter into sends: numbered parts if they fit the slots, or else its start and a file. */
export function planLetter(
  { markdown, header = '', footer = '', whole = markdown }: Letter,
  layout: Layout,
): Planned[] {
  const say = phrases[layout.language];
  const formatted = formatForChat(markdown, layout.style) || markdown;
  const room = layout.maxChars - header.length - footer.length - say.lastSlot.length - NUMBERING_CHARS;
  if (formatted.length <= room) return [{ kind: 'text', text: joinBlocks(header, formatted, footer) }];

  const bodies = chunk(formatted, Math.max(MIN_BODY_CHARS, room - say.restInFile.length));
  const asFile = bodies.length > layout.slots && layout.canSendFiles;
  const shown = asFile ? bodies.slice(0, Math.min(PARTS_BEFORE_FILE, layout.slots - 1)) : bodies;
  const parts = shown.map((body, index): Planned => {
    const last = index === shown.length - 1;
    const number = !asFile && shown.length > 1 && `(${index + 1}/${shown.length})`;
    const ending = last && joinBlocks(asFile && say.restInFile, footer);
    return { kind: 'text', text: joinBlocks(index === 0 && header, body, number, ending) };
  });
  if (!asFile) return parts;
  return [...parts, { kind: 'document', name: say.fileName, text: whole, rest: bodies.slice(shown.length) }];
}
