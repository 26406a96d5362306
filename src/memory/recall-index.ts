import { HOUR_MS } from '../base/clock.ts';
import { termsOfDate } from '../text/date-terms.ts';
import { best, RankIndex } from '../text/rank.ts';
import { tokenize, type Tokens } from '../text/tokenize.ts';
import { topicsOf } from '../text/topics.ts';
import { associated } from './association.ts';
import { type Query, queryOf, unitsOf } from './recall-query.ts';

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
  /** Memories are numbered in the order they were made. */
  id: number;
  /** All that should find the memory; append its tags. */
  text: string;
  /** When it happened, in epoch milliseconds. */
  at: number;
  saidAt: number;
}

export interface RecallMatch {
  id: number;
  /** Above 0 and below 1; about 0.5 when the memory holds all of the query. Compare it within one query. */
  relevance: number;
  /** False when only a topic, stray characters or very common words are shared: fit to list, but not to show unasked. */
  hit: boolean;
  /** A hit beyond doubt, which counts as a review. */
  firm: boolean;
}

interface Candidate {
  document: number;
  memory: IndexedMemory;
  score: number;
}

/**
 * Finds memories by their words, topics and dates. Each `add` stands alone and takes microseconds, so a large index
 * can be built in slices, in any order, and searched meanwhile.
 */
export class RecallIndex {
  readonly #index = new RankIndex();
  /** By document number. */
  readonly #memories: (IndexedMemory | undefined)[] = [];
  /** By memory id. */
  readonly #documents = new Map<number, number>();

  has(id: number): boolean {
    return this.#documents.has(id);
  }

  /** Replaces the memory with the same id, if there is one. */
  add(memory: IndexedMemory): void {
    this.remove(memory.id);
    const document = this.#index.add(termsOf(memory));
    this.#memories[document] = memory;
    this.#documents.set(memory.id, document);
  }

  remove(id: number): void {
    const document = this.#documents.get(id);
    const memory = document === undefined ? undefined : this.#memories[document];
    if (document === undefined || !memory) return;
    this.#index.remove(document, termsOf(memory));
    this.#memories[document] = undefined;
    this.#documents.delete(id);
  }

  /** The best matches first. With `now`, "昨天" and "tomorrow" find the memories of those days. */
  search(text: string, limit: number, now?: number): RecallMatch[] {
    const index = this.#index;
    const query = queryOf(text, index, now);
    let fullMatch = 0;
    for (const [term, weight] of query.weights) fullMatch += weight * index.rarity(term);
    const candidates = this.#bestInContext(index.score(query.weights), limit);
    const read = candidates.map((candidate) => ({ ...candidate, tokens: tokenize(candidate.memory.text) }));
    return associated(read, query.weights, index)
      .sort(bestThenNewest)
      .map(({ document, memory: { id }, tokens, score }) => {
        const overlap = this.#overlap(document, tokens, query);
        return {
          id,
          relevance: score / (score + fullMatch),
          hit: overlap >= HIT.overlap,
          firm: overlap >= FIRM_OVERLAP,
        };
      });
  }

  #bestInContext(scores: Float32Array, limit: number): Candidate[] {
    const candidateAt = (document: number | undefined): Candidate[] => {
      const memory = document === undefined ? undefined : this.#memories[document];
      return document === undefined || !memory ? [] : [{ document, memory, score: scores[document] ?? 0 }];
    };
    const leaders = best(scores, limit).flatMap(candidateAt);
    const lifted = new Map<number, Candidate>();
    for (const { memory, score } of leaders) {
      for (let id = memory.id - CONTEXT.reach; id <= memory.id + CONTEXT.reach; id++) {
        const [other] = candidateAt(this.#documents.get(id));
        if (!other || other.score === 0 || other.score >= score || lifted.has(id)) continue;
        if (Math.abs(other.memory.saidAt - memory.saidAt) >= CONTEXT.withinMs) continue;
        lifted.set(id, { ...other, score: other.score + CONTEXT.pull * (score - other.score) });
      }
    }
    const all = [...leaders.filter(({ memory }) => !lifted.has(memory.id)), ...lifted.values()];
    return all.sort(bestThenNewest).slice(0, limit);
  }

  #overlap(document: number, tokens: Tokens, { words, days, units }: Query): number {
    const index = this.#index;
    const isHeld = (term: string): boolean => index.holds(document, term);
    const worth = (terms: string[]): number => terms.reduce((sum, term) => sum + index.rarity(term), 0);
    const [shared, asked] = [worth(units.filter(isHeld)), worth(units)];
    if (shared > HIT.coverage * asked || days.some(isHeld)) return 1;
    if (!words.some((word) => index.rarity(word) >= HIT.rarity && isHeld(word))) return 0;
    return shared / Math.min(asked, worth(unitsOf(tokens))) || 0;
  }
}

function bestThenNewest(a: Candidate, b: Candidate): number {
  return b.score - a.score || b.memory.id - a.memory.id;
}

function termsOf({ text, at }: IndexedMemory): string[] {
  const tokens = tokenize(text);
  return tokens.words.concat(tokens.fragments, topicsOf(tokens), termsOfDate(at));
}
