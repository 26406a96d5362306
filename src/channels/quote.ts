import { createHash } from 'node:crypto';
import type { Quote } from './channel.ts';

/**
 * The part of a quoted message that the user selected, or all of it when the checksum confirms no reading.
 * Phones count the occurrences of `end` either from the top or from after `start`.
 */
export function selectedText(fullText: string, selection: Quote['selection']): string {
  if (!selection) return fullText;
  const { start, end, startIndex, endIndex, md5 } = selection;
  const from = findOccurrence(fullText, start, startIndex, 0);
  if (from === undefined) return fullText;

  for (const countFrom of [0, from + start.length, from]) {
    const to = findOccurrence(fullText, end, endIndex, countFrom);
    if (to === undefined) continue;
    const part = fullText.slice(from, to + end.length);
    if (part && createHash('md5').update(part).digest('hex') === md5.toLowerCase()) return part;
  }
  return fullText;
}

function findOccurrence(text: string, part: string, index: number, from: number): number | undefined {
  if (part === '') return undefined;
  let at = text.indexOf(part, from);
  for (let seen = 0; seen < index && at !== -1; seen++) at = text.indexOf(part, at + 1);
  return at === -1 ? undefined : at;
}
