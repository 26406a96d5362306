import { tokenize } from '../text/tokenize.ts';
import { identifiersIn, isGeneric, withoutExtension } from './names.ts';
import { GENERAL_QUESTION, PERSONAL, REQUEST } from './words/everyday.ts';
import { entryAt, type Wording, type WordKind } from './words/vocabulary.ts';

/** The start of a message says where it belongs; the rest is most often a pasted log. */
const MAX_MESSAGE_CHARS = 500;
const MAX_WORD_CLUES = 32;
const MAX_CHARACTER_CLUES = 32;

type ClueKind = WordKind | 'word' | 'pair' | 'seam' | 'number' | 'character';

/**
 * How much sharing each kind of term says about a project. These stand in for inverse document frequency, which would
 * change with every project that is opened. A seam is a Chinese pair that straddles the edge of a known word.
 */
const CLUE_WEIGHTS: Record<ClueKind, number> = {
  word: 1,
  subject: 0.8,
  software: 0.7,
  pair: 0.7,
  seam: 0.4,
  number: 0.2,
  chore: 0.15,
  character: 0.15,
  common: 0.1,
  life: 0.1,
};

/** What each sign adds to the log-odds that a message is work. */
const ODDS = { start: -1.3, chore: 2, software: 0.9, code: 1.5, request: 1.2, life: -1.5, personal: -1.3, general: -2 };
/** A second word of one kind tells less than the first, and a third nothing new. */
const REPEAT_WORTH = [0, 1, 1.6];

export interface Clue {
  kind: ClueKind;
  wording: Wording;
  synonyms: Wording[];
  weight: number;
}

export interface Message {
  /** The part that counts, with full-width forms made plain. */
  text: string;
  hasChinese: boolean;
  clues: Clue[];
  /** File names and symbols that could point at one project. */
  identifiers: string[];
  /** Log-odds that this is about work on some project, from its wording alone. */
  workOdds: number;
}

export function readMessage(whole: string): Message {
  const text = whole.slice(0, MAX_MESSAGE_CHARS).normalize('NFKC');
  const { words, fragments } = tokenize(text);
  const characters = [...new Set(fragments.filter((fragment) => fragment.length === 1))];
  const clues = [
    ...wordClues(words),
    ...characters.slice(0, MAX_CHARACTER_CLUES).map((character) => clue('character', [character])),
  ];
  const hasChinese = /\p{sc=Han}/u.test(text);
  const identifiers = identifiersIn(text);
  const hasCode = identifiers.length > 0 || (hasChinese && /[a-z]{2}/i.test(text));
  return {
    text,
    hasChinese,
    clues,
    identifiers: identifiers.filter((identifier) => !isGeneric(withoutExtension(identifier))),
    workOdds: workOdds(text, clues, hasCode),
  };
}

function wordClues(words: readonly string[]): Clue[] {
  const clues = new Map<string, Clue>();
  let followsEntry = false;
  for (let position = 0; position < words.length && clues.size < MAX_WORD_CLUES;) {
    const entry = entryAt(words, position);
    const found = entry
      ? clue(entry.kind, entry.wording, entry.synonyms)
      : clue(kindOfUnknown(words, position, followsEntry), words.slice(position, position + 1));
    clues.set(found.wording.join(' '), found);
    followsEntry = entry !== undefined;
    position += found.wording.length;
  }
  return [...clues.values()];
}

function kindOfUnknown(words: readonly string[], position: number, followsEntry: boolean): ClueKind {
  const word = words[position] ?? '';
  if (/^\d/.test(word)) return 'number';
  if (!/\p{Lo}/u.test(word)) return 'word';
  const overlapsPrevious = followsEntry && words[position - 1]?.at(-1) === word[0];
  const overlapsNext = words[position + 1]?.[0] === word[1] && entryAt(words, position + 1) !== undefined;
  return overlapsPrevious || overlapsNext ? 'seam' : 'pair';
}

function clue(kind: ClueKind, wording: Wording, synonyms: Wording[] = []): Clue {
  return { kind, wording, synonyms, weight: CLUE_WEIGHTS[kind] };
}

function workOdds(text: string, clues: Clue[], hasCode: boolean): number {
  const uses = (kind: WordKind): number =>
    REPEAT_WORTH[Math.min(clues.filter((found) => found.kind === kind).length, REPEAT_WORTH.length - 1)] ?? 0;
  return (
    ODDS.start +
    ODDS.chore * uses('chore') +
    ODDS.software * uses('software') +
    ODDS.life * uses('life') +
    ODDS.code * Number(hasCode) +
    ODDS.request * Number(REQUEST.test(text)) +
    ODDS.personal * Number(PERSONAL.test(text)) +
    ODDS.general * Number(GENERAL_QUESTION.test(text))
  );
}
