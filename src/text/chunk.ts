import { isBlank } from './blank.ts';
import { type Frame, type Layout, layOut } from './layout.ts';
import { blockTokens, parseLimit, withUnixNewlines } from './markdown.ts';

const PARAGRAPH_END = /(?=\n\n)/g;
const LINE_END = /(?=\n)/g;
const SENTENCE_END = /[.!?]["')”’]?(?= )|[。！？；…][”’」』）]?(?![。！？…”’」』）])/g;
const WORD_END = /\S(?=[ \t])|[，、：]/g;
const WORD_GAP = /[\s，、：。！？；…]/;
const FENCE_LINE = /^[ >]*(?:`{3,}|~{3,}).*/;
/** A full part gives up this much at most to end between two words of a run without spaces. */
const WORD_SLACK_CHARS = 16;

/** Cuts formatted text into parts of at most `maxChars` UTF-16 units, each of which renders by itself. */
export function chunk(formatted: string, maxChars: number): string[] {
  if (!(maxChars >= 2)) throw new RangeError(`A part needs room for at least 2 characters, not ${maxChars}.`);
  const text = formatted.trimEnd();
  if (text.length <= maxChars) return isBlank(text) ? [] : [text];

  const limit = parseLimit(text);
  const layout = layOut(text.slice(0, limit), maxChars);
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const opening = layout.frames[start]?.opening ?? '';
    const end = findCut(layout, start, maxChars);
    if (end >= limit && limit < text.length)
      return parts.concat(cutAtLines(text.slice(start), maxChars, layout.frames[start]));
    const part = opening + text.slice(start, end) + (layout.frames[end]?.closing ?? '');
    const isCutCode = Boolean(layout.frames[start]?.closing || layout.frames[end]?.closing);
    if (!isBlank(isCutCode ? withoutFences(part) : part))
      parts.push((layout.listed[start] ? outdent(part) : part).trimEnd());
    start = nextStart(layout, end);
  }
  return parts;
}

/** Past the parse limit, only the code block that is open there is still known. */
function cutAtLines(text: string, maxChars: number, frame: Frame | undefined): string[] {
  const parts: string[] = [];
  let fence = frame?.closing ? frame : undefined;
  for (let start = 0; start < text.length;) {
    const { opening = '', closing = '' } = fence ?? {};
    const body = firstLines(text.slice(start), maxChars - opening.length - closing.length);
    if (`\n${body}\n`.includes(`${closing}\n`)) fence = undefined;
    if (!isBlank(body)) parts.push((opening + body + (fence?.closing ?? '')).trimEnd());
    start += body.length + Number(text[start + body.length] === '\n');
  }
  return parts;
}

/** Whole lines if they fill half of the room, and never half a character. */
function firstLines(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const lineEnd = text.slice(0, maxChars + 1).lastIndexOf('\n');
  if (lineEnd >= maxChars / 2) return text.slice(0, lineEnd);
  return text.slice(0, maxChars > 1 && /[\uDC00-\uDFFF]/.test(text.charAt(maxChars)) ? maxChars - 1 : maxChars);
}

function withoutFences(part: string): string {
  return part
    .trim()
    .replace(FENCE_LINE, '')
    .replace(/\n[ >]*(?:`{3,}|~{3,})$/, '');
}

function findCut(layout: Layout, start: number, maxChars: number): number {
  const { text, frames, joined } = layout;
  const room = maxChars - (frames[start]?.opening.length ?? 0);
  if (text.length - start <= room) return text.length;
  // Two more units show what follows the last possible cut.
  const window = text.slice(start, start + room + 2);
  const fits = (length: number): boolean => length + (frames[start + length]?.closing.length ?? 0) <= room;
  const isClean = (length: number): boolean => length > 0 && fits(length) && !joined[start + length];
  const lastCut = (pattern: RegExp): number =>
    Array.from(window.matchAll(pattern), (match) => match.index + match[0].length).findLast(isClean) ?? 0;
  const lastBoundary = (granularity: 'word' | 'grapheme', accepts: (length: number) => boolean): number => {
    const segments = new Intl.Segmenter('zh', { granularity }).segment(window);
    let length = segments.containing(room)?.index ?? 0;
    while (length > 0 && !accepts(length)) length = segments.containing(length - 1)?.index ?? 0;
    return length;
  };

  const full = start + room - (frames[start + room]?.closing.length ?? 0);
  const lineStart = frames[full]?.closing ? startOfOverlong(layout, full, /\n/, maxChars) : undefined;
  const wordStart = startOfOverlong(layout, full, WORD_GAP, maxChars);
  // What has to be cut anyway may as well fill this part.
  if (wordStart !== undefined) {
    const inWord = Math.max(0, wordStart - start);
    const isFull = (length: number): boolean => length > Math.max(inWord, full - start - WORD_SLACK_CHARS);
    const between = lastBoundary('word', (length) => !isFull(length) || isClean(length));
    if (isFull(between)) return start + between;
    const within = lastBoundary('grapheme', (length) => !isFull(length) || isClean(length));
    if (isFull(within)) return start + within;
  }
  const wordCut = lastCut(WORD_END);
  if (lineStart !== undefined && start + wordCut > Math.max(lineStart, start + room / 2)) return start + wordCut;

  const lineCuts = [lastCut(PARAGRAPH_END), lastCut(LINE_END)];
  // Code and table rows have no sentences.
  const cuts = frames[start + room] ? lineCuts : [...lineCuts, lastCut(SENTENCE_END)];
  // Sends are scarce, so a better kind of cut wins only if it leaves the part half full.
  const length =
    cuts.find((cut) => cut >= room / 2) ??
    (Math.max(...cuts) || wordCut || lastBoundary('word', isClean) || lastBoundary('grapheme', fits));
  if (length > 0) return start + length;

  const limit = start + room - (frames[start]?.closing.length ?? 0);
  return limit - start > 1 && /[\uDC00-\uDFFF]/.test(text.charAt(limit)) ? limit - 1 : limit;
}

/** Where the stretch between two gaps around `offset` starts, if it is too long for a part of its own. */
function startOfOverlong({ text, frames }: Layout, offset: number, gap: RegExp, maxChars: number): number | undefined {
  const { opening = '', closing = '' } = frames[offset] ?? {};
  const room = maxChars - opening.length - closing.length;
  const goesOn = (at: number): boolean => at >= 0 && at < text.length && !gap.test(text.charAt(at));
  if (!goesOn(offset)) return undefined;
  let [start, end] = [offset, offset];
  while (end - start <= room && goesOn(start - 1)) start--;
  while (end - start <= room && goesOn(end)) end++;
  // Code keeps the space before a word, so that has to fit too.
  const lead = closing && text[start - 1] === ' ' ? 1 : 0;
  return lead + end - start > room ? start : undefined;
}

/** Skips the gap at a cut, but not the indentation of the next line, nor any white space of code. */
function nextStart({ text, frames }: Layout, cut: number): number {
  const gap = frames[cut]?.closing ? /\n?/y : /\s*\n|[ \t]*/y;
  gap.lastIndex = cut;
  return cut + (gap.exec(text)?.[0].length ?? 0);
}

/** Without its parent item, a deeply indented line would render as code. */
function outdent(part: string): string {
  const lines = part.split('\n');
  let margin = part.search(/[^ ]/);
  if (margin < 4) return part;
  return lines
    .map((line) => {
      if (line.trim()) margin = Math.min(margin, line.search(/[^ ]/));
      return line.slice(margin);
    })
    .join('\n');
}

interface Block {
  text: string;
  /** A list or indented code may go on after a blank line. */
  mayResume: boolean;
  endLine: number;
}

/** The top-level blocks of a Markdown text, as written. What is not finished within the parse limit is one block. */
export function paragraphs(markdown: string): string[] {
  const text = withUnixNewlines(markdown);
  if (parseLimit(text) === text.length) return topLevelBlocks(text).map((block) => block.text);
  const blocks = finishedBlocks(text);
  const taken = text.split('\n', blocks.at(-1)?.endLine ?? 0).join('\n');
  const rest = text.slice(taken.length).replace(/^\n+/, '').trimEnd();
  return [...blocks.map((block) => block.text), ...(rest ? [rest] : [])];
}

/** The blocks of a growing text that can no longer change: always the start of what `paragraphs` gives in the end. */
export function finishedParagraphs(textSoFar: string): string[] {
  return finishedBlocks(withUnixNewlines(textSoFar)).map((block) => block.text);
}

function finishedBlocks(textSoFar: string): Block[] {
  const text = textSoFar.slice(0, parseLimit(textSoFar));
  // Half a line cannot be judged: `2` may become the next item of the list above it.
  const wholeLines = text.slice(0, text.lastIndexOf('\n') + 1);
  const blocks = topLevelBlocks(wholeLines);
  const last = blocks.at(-1);
  const isLastFinished = last?.mayResume
    ? wholeLines.endsWith('\n\n') && /^\p{L}/u.test(text.slice(wholeLines.length))
    : last && last.endLine < wholeLines.split('\n').length - 1;
  return isLastFinished ? blocks : blocks.slice(0, -1);
}

function topLevelBlocks(text: string): Block[] {
  const lines = text.split('\n');
  return blockTokens(text).flatMap(({ level, map, type }) => {
    if (level > 0 || !map) return [];
    const mayResume = type.endsWith('list_open') || type === 'code_block';
    return { text: lines.slice(map[0], map[1]).join('\n').trimEnd(), mayResume, endLine: map[1] };
  });
}

/** Far longer than any real character, and short enough to segment at once. */
const SLICE_CHARS = 256;

/** At most `maxGraphemes` characters as a reader counts them, the ellipsis included. */
export function truncate(text: string, maxGraphemes: number): string {
  if (text.length <= maxGraphemes) return text;
  if (maxGraphemes < 1) return '';
  const segmenter = new Intl.Segmenter();
  let count = 0;
  let lastStart = 0;
  // Each step of a segmenter costs time in proportion to its whole input, so it is fed in slices.
  for (let offset = 0; offset < text.length;) {
    const slice = text.slice(offset, offset + SLICE_CHARS);
    const starts = Array.from(segmenter.segment(slice), ({ index }) => index);
    // The last two may be halves of a character that goes on in the next slice.
    const isCutShort = offset + slice.length < text.length && starts.length > 2;
    const [nextSlice = slice.length] = isCutShort ? starts.splice(-2) : [];
    for (const start of starts) {
      if (++count > maxGraphemes) return `${text.slice(0, lastStart).trimEnd()}…`;
      lastStart = offset + start;
    }
    offset += nextSlice;
  }
  return text;
}
