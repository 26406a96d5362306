import { distance } from 'fastest-levenshtein';
import type { Command } from './command.ts';

/** A slash or what passes for one, then a word that is not the start of a path. */
const COMMAND_LINE =
  /^[\s\p{Cf}]*([/／∕⁄、])\s?(\p{sc=Han}{1,8}|\p{sc=Latin}{1,20})(?:[。.!！,，?？~～;；]*$|[\s:：]+|(?=\p{Nd}+[。.]?$|[「【“])|(?<=\p{sc=Han})(?=\p{sc=Latin}))/u;

/** Our own replies put names in brackets, and people copy them. */
const WRAPPED = /^[「【“]([^「【“]*)[」】”]$/;
const SOFTENER = /^(?:吧|啊|呀|一下|please)$/i;
const SENTENCE = /\p{sc=Han}|\s/u;

type Named = Pick<Command, 'name' | 'aliases' | 'alsoAFolder'>;

export type Parsed<C> =
  | { kind: 'command'; command: C; argument: string }
  | { kind: 'near-miss'; command: C }
  | { kind: 'text' };

export function parseCommand<C extends Named>(text: string, commands: readonly C[]): Parsed<C> {
  const [head = '', slash, typed] = COMMAND_LINE.exec(text.trimEnd()) ?? [];
  if (typed === undefined) return { kind: 'text' };
  const word = typed.normalize('NFKC').toLowerCase();
  const command = commands.find(({ name, aliases }) => name === word || aliases.includes(word));
  const rest = text.slice(head.length).trim().replace(/。$/, '');
  const argument = SOFTENER.test(rest) ? '' : rest.replace(WRAPPED, '$1');
  // "/home 目录满了" and "/node 怎么升级" are about folders. A Chinese keyboard types 、 on the slash key.
  const mayBeSentence = SENTENCE.test(argument);
  if (command) return command.alsoAFolder && mayBeSentence ? { kind: 'text' } : { kind: 'command', command, argument };
  if (mayBeSentence || slash === '、') return { kind: 'text' };
  const [nearest] = commands
    .flatMap((each) =>
      [each.name, ...each.aliases].filter((name) => isNear(word, name)).map((name) => ({ each, name })),
    )
    .sort((a, b) => distance(word, a.name) - distance(word, b.name));
  return nearest ? { kind: 'near-miss', command: nearest.each } : { kind: 'text' };
}

function isNear(word: string, name: string): boolean {
  const letters = (text: string): string => text.split('').sort().join('');
  if (name.length < 2 || word.length < 2) return false;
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
