import { COMMON_TERMS, isFunctional } from '../text/common-words.ts';
import { datesMentioned } from '../text/date-terms.ts';
import type { RankIndex, WeightedTerms } from '../text/rank.ts';
import { tokenize, type Tokens } from '../text/tokenize.ts';
import { topicsOf } from '../text/topics.ts';

/** A lone character, or a pair with a particle, says less than a word does. */
export const FRAGMENT_WEIGHT = 0.4;
/** An everyday word can be rare among one person's memories, and still say little. */
const COMMON_WEIGHT = 0.5;
/** So can 一, 到 or 起来, which hold a sentence together. */
const FUNCTIONAL_WEIGHT = 0.4;
/** A pair across two words, as 日礼 in 生日礼物, may be chance. It still counts, since segmenters split names. */
const STRADDLING_WEIGHT = 0.5;
/** A topic that several sentences come back to is what the message is about. */
const RECURRING_TOPIC = 0.8;
const SENTENCE_END = /[。！？!?.\n]+/;
/** A pasted page is searched by its start and by its rarest terms, which keeps any query quick. */
const MAX_QUERY_CHARS = 2000;
const MAX_QUERY_TERMS = 48;

export interface Query {
  weights: WeightedTerms;
  /** Its telling words. */
  words: string[];
  /** A memory of a day that it names is a hit. */
  days: string[];
  units: string[];
}

/** What to look for in an index, given a message. With `now`, "昨天" and "tomorrow" stand for those days. */
export function queryOf(message: string, index: RankIndex, now: number | undefined): Query {
  const text = message.slice(0, MAX_QUERY_CHARS);
  const tokens = tokenize(text);
  const dates = datesMentioned(text, now);
  const weights = new Map([...termWeights(text, tokens), ...topicWeights(text)]);
  for (const date of dates) weights.set(date, 1);
  const ranked = [...weights]
    .map(([term, weight]) => ({ term, weight, worth: index.knows(term) ? weight * index.rarity(term) : 0 }))
    .sort((a, b) => b.worth - a.worth);
  return {
    weights: new Map(ranked.slice(0, MAX_QUERY_TERMS).map(({ term, weight }) => [term, weight])),
    words: tokens.words.filter((word) => index.knows(word) && !COMMON_TERMS.has(word)),
    days: dates.filter((date) => date.includes('-')),
    units: unitsOf(tokens),
  };
}

/** What a text says, without overlap: words of spaced scripts, and single Chinese characters. */
export function unitsOf({ words, fragments }: Tokens): string[] {
  const characters = fragments.filter((fragment) => fragment.length === 1);
  return [...new Set([...words.filter((word) => !isPair(word)), ...characters])];
}

function isPair(word: string): boolean {
  return /\p{Lo}/u.test(word);
}

function termWeights(text: string, { words, fragments }: Tokens): Map<string, number> {
  const segmented = words.some(isPair) ? spacedOut(text) : '';
  const weights = new Map<string, number>();
  for (const fragment of fragments) {
    weights.set(fragment, FRAGMENT_WEIGHT * (isFunctional(fragment) ? FUNCTIONAL_WEIGHT : 1));
  }
  for (const word of new Set(words)) {
    const weight = COMMON_TERMS.has(word) ? COMMON_WEIGHT : isFunctional(word) ? FUNCTIONAL_WEIGHT : 1;
    weights.set(word, weight * (isPair(word) && !segmented.includes(word) ? STRADDLING_WEIGHT : 1));
  }
  return weights;
}

function spacedOut(text: string): string {
  const segments = new Intl.Segmenter('zh', { granularity: 'word' }).segment(text.normalize('NFKC'));
  return Array.from(segments, ({ segment }) => segment).join(' ');
}

function topicWeights(text: string): [string, number][] {
  const topics = text.split(SENTENCE_END).flatMap((sentence) => topicsOf(tokenize(sentence)));
  const groups = Map.groupBy(topics, (topic) => topic);
  return Array.from(groups, ([topic, { length }]) => [topic, 1 + RECURRING_TOPIC * Math.log(length)]);
}
