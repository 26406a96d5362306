import { distance } from 'fastest-levenshtein';

/** A slash or what passes for one, then a word that is not the start of a path. A number may follow with no space. */
const COMMAND_LINE = /^[\s\p{Cf}]*([/／∕⁄、])\s?(\p{L}{1,20})(?:[。.!！]*$|[\s:：]+|(?=\p{Nd}+[。.]?$))/u;

interface Named {
  name: string;
  aliases: string[];
}

export type Parsed<C> =
  | { kind: 'command'; command: C; argument: string }
  | { kind: 'near-miss'; command: C }
  | { kind: 'text' };

export function parseCommand<C extends Named>(text: string, commands: readonly C[]): Parsed<C> {
  const [head = '', slash, typed] = COMMAND_LINE.exec(text.trimEnd()) ?? [];
  if (typed === undefined) return { kind: 'text' };
  const word = typed.normalize('NFKC').toLowerCase();
  const command = commands.find(({ name, aliases }) => name === word || aliases.includes(word));
  const argument = text.slice(head.length).trim().replace(/。$/, '');
  if (command) return { kind: 'command', command, argument };
  // A Chinese keyboard types 、 on the slash key, but so may a sentence begin.
  const [nearest] =
    slash === '、'
      ? []
      : commands
          .filter(({ name }) => isNear(word, name))
          .sort((a, b) => distance(word, a.name) - distance(word, b.name));
  return nearest ? { kind: 'near-miss', command: nearest } : { kind: 'text' };
}

function isNear(word: string, name: string): boolean {
  const letters = (text: string): string => text.split('').sort().join('');
  return distance(word, name) <= (name.length > 5 ? 2 : 1) || letters(word) === letters(name);
}

/** A keyword or number as a phone may have typed it. */
export const plain = (argument: string): string => argument.normalize('NFKC').toLowerCase().replace(/\.$/, '');

export function wholeNumber(argument: string): number | undefined {
  return /^\d{1,6}$/.test(plain(argument)) ? Number(plain(argument)) : undefined;
}

/** By place in the list, by exact name, or else every item whose name holds the words. */
export function matching<T>(argument: string, items: readonly T[], namesOf: (item: T) => string[]): T[] {
  const byNumber = items[(wholeNumber(argument) ?? 0) - 1];
  if (byNumber !== undefined) return [byNumber];
  const wanted = plain(argument);
  const exact = items.filter((item) => namesOf(item).some((name) => plain(name) === wanted));
  if (exact.length > 0 || wholeNumber(argument) !== undefined) return exact;
  return items.filter((item) => plain(namesOf(item)[0] ?? '').includes(wanted));
}
