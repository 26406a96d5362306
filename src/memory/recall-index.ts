import { HOUR_MS } from '../base/clock.ts';
import { COMMON_TERMS } from '../text/common-words.ts';
import { datesMentioned, termsOfDate } from '../text/date-terms.ts';
import { best, RankIndex, type WeightedTerms } from '../text/rank.ts';
import { tokenize, type Tokens } from '../text/tokenize.ts';
import { topicsOf } from '../text/topics.ts';

/** A lone character, or a pair with a particle, says less than a word does. */
const FRAGMENT_WEIGHT = 0.4;
/** An everyday word can be rare among one person's memories, and still say little. */
const COMMON_WEIGHT = 0.5;
/** A topic that several sentences come back to is what the message is about. */
const RECURRING_TOPIC = 0.8;
const SENTENCE_END = /[。！？!?.\n]+/;
/** A pasted page is searched by its start and by its rarest terms, which keeps any query quick. */
const MAX_QUERY_CHARS = 2000;
const MAX_QUERY_TERMS = 48;
/** What was said just before or after a good match is often about the same thing, in other words. */
const CONTEXT = { reach: 2, withinMs: HOUR_MS, pull: 0.4 };
/**
 * A hit holds `coverage` of all that the query says. Or it shares a word of this `rarity`, and what the two share is
 * `overlap` of one of them: a word that two long texts have in common by chance is not enough.
 */
const HIT = { coverage: 0.5, rarity: 0.5, overlap: 0.2 };
/** A memory shown in vain costs a line, but one reviewed in vain never fades, so a review takes more. */
const FIRM_OVERLAP = 0.35;

export interface IndexedMemory {
  id: string;
  /** All that should find the memory; append its tags. */
  text: string;
  /** When it happened, in epoch milliseconds. */
  at: number;
}

export interface RecallMatch {
  id: string;
  /** Above 0 and below 1; about 0.5 when the memory holds all of the query. Compare it within one query. */
  relevance: number;
  /** False when only a topic, stray characters or very common words are shared: fit to list, but not to show unasked. */
  hit: boolean;
  /** A hit beyond doubt, which counts as a review. */
  firm: boolean;
}

interface Query {
  weights: WeightedTerms;
  /** Its telling words. */
  words: string[];
  /** A memory of a day that it names is a hit. */
  days: string[];
  units: string[];
}

/**
 * Finds memories by their words, topics and dates. Add them in the order they were made. Each `add` stands alone and
 * takes microseconds, so a large index can be built in slices and searched meanwhile.
 */
export class RecallIndex {
  readonly #index = new RankIndex();
  readonly #memories = new Map<number, IndexedMemory>();
  readonly #documents = new Map<string, number>();

  /** Replaces the memory with the same id, if there is one. */
  add({ id, text, at }: IndexedMemory): void {
    this.remove(id);
    const memory = { id, text, at };
    const document = this.#index.add(termsOf(memory));
    this.#memories.set(document, memory);
    this.#documents.set(id, document);
  }

  remove(id: string): void {
    const document = this.#documents.get(id) ?? -1;
    const memory = this.#memories.get(document);
    if (!memory) return;
    this.#index.remove(document, termsOf(memory));
    this.#memories.delete(document);
    this.#documents.delete(id);
  }

  /** The best matches first. With `now`, "昨天" and "tomorrow" find the memories of those days. */
  search(text: string, limit: number, now?: number): RecallMatch[] {
    const query = this.#parse(text.slice(0, MAX_QUERY_CHARS), now);
    const scores = this.#index.score(query.weights);
    this.#liftNeighbours(scores, limit);
    let fullMatch = 0;
    for (const [term, weight] of query.weights) fullMatch += weight * this.#index.rarity(term);
    return best(scores, limit).flatMap((document) => {
      const memory = this.#memories.get(document);
      const score = scores[document] ?? 0;
      if (!memory) return [];
      const overlap = this.#overlap(document, memory, query);
      const relevance = score / (score + fullMatch);
      return [{ id: memory.id, relevance, hit: overlap >= HIT.overlap, firm: overlap >= FIRM_OVERLAP }];
    });
  }

  #parse(text: string, now: number | undefined): Query {
    const tokens = tokenize(text);
    const dates = datesMentioned(text, now);
    const weights = new Map(tokens.fragments.map((fragment) => [fragment, FRAGMENT_WEIGHT]));
    for (const term of [...tokens.words, ...dates]) weights.set(term, COMMON_TERMS.has(term) ? COMMON_WEIGHT : 1);
    const topics = text.split(SENTENCE_END).flatMap((sentence) => topicsOf(tokenize(sentence)));
    for (const [topic, { length }] of Map.groupBy(topics, (each) => each)) {
      weights.set(topic, 1 + RECURRING_TOPIC * Math.log(length));
    }
    const worth = ([term, weight]: [string, number]): number =>
      this.#index.knows(term) ? weight * this.#index.rarity(term) : 0;
    const kept = [...weights].map((entry) => ({ entry, worth: worth(entry) })).sort((a, b) => b.worth - a.worth);
    return {
      weights: new Map(kept.slice(0, MAX_QUERY_TERMS).map(({ entry }) => entry)),
      words: tokens.words.filter((word) => this.#index.knows(word) && !COMMON_TERMS.has(word)),
      days: dates.filter((date) => date.includes('-')),
      units: unitsOf(tokens),
    };
  }

  #liftNeighbours(scores: Float32Array, limit: number): void {
    const leaders = best(scores, limit).map((document) => ({ document, score: scores[document] ?? 0 }));
    const lifted = new Set<number>();
    for (const { document, score } of leaders) {
      const at = this.#memories.get(document)?.at ?? 0;
      for (let other = document - CONTEXT.reach; other <= document + CONTEXT.reach; other++) {
        const own = scores[other] ?? 0;
        const isNear = Math.abs((this.#memories.get(other)?.at ?? Infinity) - at) < CONTEXT.withinMs;
        if (!isNear || own === 0 || own >= score || lifted.has(other)) continue;
        scores[other] = own + CONTEXT.pull * (score - own);
        lifted.add(other);
      }
    }
  }

  #overlap(document: number, { text }: IndexedMemory, { words, days, units }: Query): number {
    const index = this.#index;
    const isHeld = (term: string): boolean => index.holds(document, term);
    const worth = (terms: string[]): number => terms.reduce((sum, term) => sum + index.rarity(term), 0);
    const [shared, asked] = [worth(units.filter(isHeld)), worth(units)];
    if (shared > HIT.coverage * asked || days.some(isHeld)) return 1;
    if (!words.some((word) => index.rarity(word) >= HIT.rarity && isHeld(word))) return 0;
    return shared / Math.min(asked, worth(unitsOf(tokenize(text)))) || 0;
  }
}

/** What a text says, without overlap: words of spaced scripts, and single Chinese characters. */
function unitsOf({ words, fragments }: Tokens): string[] {
  const characters = fragments.filter((fragment) => fragment.length === 1);
  return [...new Set([...words.filter((word) => !/\p{Lo}/u.test(word)), ...characters])];
}

function termsOf({ text, at }: IndexedMemory): string[] {
  const tokens = tokenize(text);
  return tokens.words.concat(tokens.fragments, topicsOf(tokens), termsOfDate(at));
}
