import { COMMON_WORDS } from '../../text/common-words.ts';
import { tokenize } from '../../text/tokenize.ts';
import { LIFE } from './everyday.ts';
import { CHORES, SOFTWARE, SUBJECTS } from './glossary.ts';

export type WordKind = 'chore' | 'software' | 'subject' | 'common' | 'life';

/** A word or phrase as the terms it is cut into: "购物车" is 购物 and 物车. */
export type Wording = readonly string[];

export interface Entry {
  kind: WordKind;
  wording: Wording;
  synonyms: Wording[];
}

function entriesOf(kind: WordKind, list: string): Entry[] {
  return list.split(/\s+/).flatMap((line) => {
    const wordings = line
      .split('/')
      .map((form) => tokenize(form).words)
      .filter((terms) => terms.length > 0);
    return wordings.map((wording) => ({ kind, wording, synonyms: wordings.filter((other) => other !== wording) }));
  });
}

/** A word with two senses, such as "comment", has the kind of the first and the synonyms of both. */
function mergeSenses(entries: Entry[]): Entry[] {
  const merged = new Map<string, Entry>();
  for (const entry of entries) {
    const known = merged.get(entry.wording.join(' '));
    if (known) known.synonyms.push(...entry.synonyms);
    else merged.set(entry.wording.join(' '), entry);
  }
  return [...merged.values()];
}

const ENTRIES_BY_FIRST_TERM = Map.groupBy(
  mergeSenses([
    ...entriesOf('common', COMMON_WORDS),
    ...entriesOf('chore', CHORES),
    ...entriesOf('software', SOFTWARE),
    ...entriesOf('subject', SUBJECTS),
    ...entriesOf('life', LIFE),
  ]).sort((a, b) => b.wording.length - a.wording.length),
  ({ wording }) => wording[0],
);

/** The longest entry that starts at `position`. */
export function entryAt(words: readonly string[], position: number): Entry | undefined {
  return ENTRIES_BY_FIRST_TERM.get(words[position])?.find(({ wording }) =>
    wording.every((term, offset) => words[position + offset] === term),
  );
}
