import { decodeText, isBinary } from './encoding.ts';

/** About 6,000 tokens of code: a few pages fit in a model's window before it is compacted. */
const PAGE_CHARS = 24_000;

export interface PageRange {
  /** Counts from 1. */
  line: number;
  limit: number;
}

export function pageOfBytes(bytes: Buffer, range: PageRange): string {
  const decoded = decodeText(bytes);
  if (isBinary(decoded)) throw new Error('This is a binary file, which cannot be read as text.');
  return pageOf(decoded.text, range);
}

/** A line longer than a page counts as several, so that every part of a file can be reached. */
export function pageOf(text: string, { line, limit }: PageRange): string {
  if (text === '') return '[empty file]';
  const shown: string[] = [];
  let room = PAGE_CHARS;
  let total = 0;
  for (let start = 0, lineEnd = 0; start < text.length;) {
    if (start === lineEnd) lineEnd = text.indexOf('\n', start) + 1 || text.length;
    const end = Math.min(lineEnd, start + PAGE_CHARS);
    total++;
    if (total >= line && shown.length < limit && (room -= end - start) >= 0) shown.push(text.slice(start, end));
    start = end;
  }
  if (line > total) throw new Error(`The file has only ${total} lines.`);
  const page = shown.join('').replaceAll('\r\n', '\n').toWellFormed();
  const last = line + shown.length - 1;
  if (line === 1 && last === total) return page;
  return `${page}\n[lines ${line}-${last} of ${total}${last < total ? `; go on with line=${last + 1}` : ''}]`;
}
