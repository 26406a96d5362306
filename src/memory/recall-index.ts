import { HOUR_MS } from '../base/clock.ts';
import { COMMON_TERMS } from '../text/common-words.ts';
import { datesMentioned, termsOfDate } from '../text/date-terms.ts';
import { best, RankIndex, type WeightedTerms } from '../text/rank.ts';
import { tokenize } from '../text/tokenize.ts';
import { topicsOf } from '../text/topics.ts';

/** A lone character, or a pair with a particle, says less than a word does. */
const FRAGMENT_WEIGHT = 0.4;
/** A pasted page is searched by its start and by its rarest terms, which keeps any query quick. */
const MAX_QUERY_CHARS = 2000;
const MAX_QUERY_TERMS = 48;
/** What was said just before or after a good match is often about the same thing, in other words. */
const CONTEXT = { reach: 2, withinMs: HOUR_MS, pull: 0.4 };
/** A real hit shares one word of this rarity with the query, or this much of all that the query says. */
const HIT = { rarity: 0.5, coverage: 0.5 };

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
  /** False when only a topic, stray characters or very common words are shared: fit to list, but not a review. */
  hit: boolean;
}

interface Query {
  weights: WeightedTerms;
  /** Telling words, and dates: any one of them can make a hit. */
  words: string[];
  /** What the query says, without overlap: words of spaced scripts, and single Chinese characters. */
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
      return memory
        ? [{ id: memory.id, relevance: score / (score + fullMatch), hit: this.#isHit(document, query) }]
        : [];
    });
  }

  #parse(text: string, now: number | undefined): Query {
    const tokens = tokenize(text);
    const words = [...new Set([...tokens.words, ...datesMentioned(text, now)])];
    const weights = new Map(tokens.fragments.map((fragment) => [fragment, FRAGMENT_WEIGHT]));
    for (const term of [...words, ...topicsOf(tokens)]) weights.set(term, 1);
    const worth = ([term, weight]: [string, number]): number =>
      this.#index.knows(term) ? weight * this.#index.rarity(term) : 0;
    const kept = [...weights].map((entry) => ({ entry, worth: worth(entry) })).sort((a, b) => b.worth - a.worth);
    const characters = tokens.fragments.filter((fragment) => fragment.length === 1);
    return {
      weights: new Map(kept.slice(0, MAX_QUERY_TERMS).map(({ entry }) => entry)),
      words: words.filter((word) => this.#index.knows(word) && !COMMON_TERMS.has(word)),
      units: [...new Set([...tokens.words.filter((word) => !/\p{Lo}/u.test(word)), ...characters])],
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

  #isHit(document: number, { words, units }: Query): boolean {
    const index = this.#index;
    const isHeld = (term: string): boolean => index.holds(document, term);
    if (words.some((word) => index.rarity(word) >= HIT.rarity && isHeld(word))) return true;
    const worth = (terms: string[]): number => terms.reduce((sum, term) => sum + index.rarity(term), 0);
    return worth(units.filter(isHeld)) > HIT.coverage * worth(units);
  }
}

function termsOf({ text, at }: IndexedMemory): string[] {
  const tokens = tokenize(text);
  return tokens.words.concat(tokens.fragments, topicsOf(tokens), termsOfDate(at));
}
