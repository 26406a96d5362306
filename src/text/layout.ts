import type { Token } from 'markdown-it';
import { blockTokens } from './markdown.ts';

/** A fence or a table: what a part needs before it to start inside, and after it to end inside. */
export interface Frame {
  opening: string;
  closing: string;
}

/** What a cut has to know about a text. Every array is indexed by offset. */
export interface Layout {
  text: string;
  frames: (Frame | undefined)[];
  /** 1 where a cut would split a link or a span, or leave a frame empty. */
  joined: Uint8Array;
  /** 1 inside a list, where indentation means nesting. */
  listed: Uint8Array;
}

const LINK = /\[(?:[^[\]\n]|\[[^[\]\n]*\])*\]\((?:[^\s()]|\([^\s()]*\))*\)|https?:\/\/[^\s，。；！？、）]+/g;
const SPAN = /`[^`\n]+`|\*\*[^*\n]+\*\*|~~[^~\n]+~~/g;
const LINE_MARKER = /^[ >]{0,40}(?:\d{1,9}[.)]|[-•]|#{1,6}) \S/gm;

export function layOut(text: string, maxChars: number): Layout {
  const { length } = text;
  const frames = Array<Frame | undefined>(length).fill(undefined);
  const layout: Layout = { text, frames, joined: new Uint8Array(length), listed: new Uint8Array(length) };
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const startOf = (line: number): number => starts[line] ?? length;

  for (const token of blockTokens(text)) {
    if (!token.map) continue;
    const [first, end] = token.map;
    if (token.level === 0 && token.type.endsWith('list_open')) layout.listed.fill(1, startOf(first), startOf(end));
    const frame = frameOf(token, lines[first] ?? '', lines[first + 1] ?? '');
    // A frame that crowds out its content is not worth repeating.
    if (!frame || frame.opening.length + frame.closing.length > maxChars / 2) continue;
    const bodyStart = startOf(first + (token.type === 'table' ? 2 : 1));
    frames.fill(frame, bodyStart, startOf(end) - 1);
    layout.joined.fill(1, startOf(first) + 1, bodyStart + 1);
    if (frame.closing && lines[end - 1]?.endsWith(token.markup)) {
      layout.joined.fill(1, startOf(end - 1) - 1, startOf(end) - 1);
    }
  }
  for (const pattern of [LINK, SPAN, LINE_MARKER]) {
    for (const { index, 0: match } of text.matchAll(pattern)) {
      if (match.length <= maxChars) layout.joined.fill(1, index + 1, index + match.length);
    }
  }
  return layout;
}

function frameOf({ type, markup }: Token, firstLine: string, secondLine: string): Frame | undefined {
  if (type === 'table') return { opening: `${firstLine}\n${secondLine}\n`, closing: '' };
  if (type !== 'fence') return undefined;
  const column = firstLine.indexOf(markup);
  const margin = firstLine.slice(0, column).replace(/[^>]/g, ' ');
  return { opening: `${margin}${firstLine.slice(column)}\n`, closing: `\n${margin}${markup}` };
}
