import { stem } from 'porter2';
import { BASE_FORMS } from './irregular-words.ts';
import { STOP_CHARACTERS, STOP_PAIRS, STOP_WORDS } from './stop-words.ts';

/** Scripts written without spaces, or with endings glued on, which are matched by characters and pairs. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const RUN = new RegExp(String.raw`[${UNSPACED}]+|\d+|[[\p{L}\p{M}]--[${UNSPACED}]]+`, 'gv');
const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]`, 'v');
const CASE_BOUNDARY = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** Anything longer is a hash or encoded data, which nobody asks for by typing it. */
const MAX_WORD_CHARS = 40;

export interface Tokens {
  /** Stems of words, numbers, and pairs of neighbouring Chinese characters, in order and with repeats. */
  words: string[];
  /** Weaker evidence: single Chinese characters, and pairs that hold a particle. */
  fragments: string[];
}

/**
 * Cuts text into the terms that routing and memory match on. Chinese needs no dictionary here: overlapping pairs find
 * names and jargon that a word segmenter splits differently in each sentence.
 */
export function tokenize(text: string): Tokens {
  const tokens: Tokens = { words: [], fragments: [] };
  for (const run of text.normalize('NFKC').match(RUN) ?? []) {
    if (UNSPACED_RUN.test(run)) addCharacters(run, tokens);
    else if (run.length <= MAX_WORD_CHARS) addIdentifier(run, tokens.words);
  }
  return tokens;
}

/** `OrderService` counts whole and in parts, so that it meets both `orderservice` and "the order service". */
function addIdentifier(identifier: string, words: string[]): void {
  const whole = identifier.toLowerCase();
  addWord(whole, words);
  if (whole === identifier || !CASE_BOUNDARY.test(identifier)) return;
  for (const part of identifier.split(CASE_BOUNDARY)) addWord(part.toLowerCase(), words);
}

function addWord(word: string, words: string[]): void {
  const isLoneLetter = word.length === 1 && word > '9';
  if (!isLoneLetter && !STOP_WORDS.has(word)) words.push(stem(BASE_FORMS.get(word) ?? word));
}

function addCharacters(run: string, { words, fragments }: Tokens): void {
  let [previous, previousIsStop, previousInStopPair] = ['', false, false];
  for (const character of run) {
    const isStop = STOP_CHARACTERS.has(character);
    const pair = previous + character;
    const isStopPair = previous !== '' && STOP_PAIRS.has(pair);
    if (previous !== '' && !isStopPair) {
      if (!previousIsStop && !previousInStopPair) fragments.push(previous);
      if (isStop !== previousIsStop) fragments.push(pair);
      else if (!isStop) words.push(pair);
    }
    previous = character;
    previousIsStop = isStop;
    previousInStopPair = isStopPair;
  }
  if (!previousIsStop && !previousInStopPair) fragments.push(previous);
}
