/** BM25's two knobs: how soon repeats stop counting, and how far a long text is marked down. */
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;
/** Keeps a word that most documents hold, such as a person's name, from counting for nothing. */
const IDF_FLOOR = 0.5;
/** A posting is one small integer: the document's number, with the term's count in the low bits. */
const COUNT_BITS = 3;
const MAX_COUNT = 2 ** COUNT_BITS - 1;

/** Terms, each with how much it matters. */
export type WeightedTerms = ReadonlyMap<string, number>;

/** What `count` uses of a term are worth: 1 for one use in a text of usual length, and never above 2.2. */
function saturate(count: number, relativeLength: number): number {
  const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  return (count * (SATURATION + 1)) / (count + damping);
}

function idf(holders: number, documents: number): number {
  return IDF_FLOOR + Math.log((documents + 1) / (holders + 0.5));
}

/** An inverted index with BM25 scores. Documents are numbered in the order they are added; numbers are not reused. */
export class RankIndex {
  readonly #postings = new Map<string, number[]>();
  readonly #lengths: number[] = [];
  #size = 0;
  #totalLength = 0;

  add(terms: readonly string[]): number {
    const document = this.#lengths.push(terms.length) - 1;
    const first = (document << COUNT_BITS) + 1;
    for (const term of terms) {
      const postings = this.#postings.get(term);
      const last = postings?.[postings.length - 1] ?? 0;
      if (!postings) this.#postings.set(term, [first]);
      else if (last < first) postings.push(first);
      else if ((last & MAX_COUNT) < MAX_COUNT) postings[postings.length - 1] = last + 1;
    }
    this.#size += 1;
    this.#totalLength += terms.length;
    return document;
  }

  /** `terms` are those the document was added with: keeping a copy of them would double the index. */
  remove(document: number, terms: readonly string[]): void {
    for (const term of terms) {
      const postings = this.#postings.get(term) ?? [];
      const position = positionOf(document, postings);
      if (position < 0) continue;
      postings.splice(position, 1);
      if (postings.length === 0) this.#postings.delete(term);
    }
    this.#size -= 1;
    this.#totalLength -= terms.length;
  }

  holds(document: number, term: string): boolean {
    return positionOf(document, this.#postings.get(term) ?? []) >= 0;
  }

  knows(term: string): boolean {
    return this.#postings.has(term);
  }

  /** Inverse document frequency, scaled so that a term in at most one document has 1. */
  rarity(term: string): number {
    return idf(this.#postings.get(term)?.length ?? 1, this.#size) / idf(1, this.#size);
  }

  /** Scores by document number, 0 where no term is shared. */
  score(query: WeightedTerms): Float32Array {
    const lengths = this.#lengths;
    const scores = new Float32Array(lengths.length);
    const perLength = this.#size / this.#totalLength;
    for (const [term, weight] of query) {
      const postings = this.#postings.get(term);
      if (!postings) continue;
      const worth = weight * this.rarity(term);
      for (let index = 0; index < postings.length; index++) {
        const posting = postings[index] ?? 0;
        const document = posting >> COUNT_BITS;
        const gain = worth * saturate(posting & MAX_COUNT, (lengths[document] ?? 0) * perLength);
        scores[document] = (scores[document] ?? 0) + gain;
      }
    }
    return scores;
  }
}

/** The positions of the highest scores above 0, best first; of equals, the earlier comes first. */
export function best(scores: Float32Array, limit: number): number[] {
  const trim = (positions: number[]): number[] =>
    positions.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, limit);
  let leaders: number[] = [];
  let bar = 0;
  for (let position = 0; position < scores.length; position++) {
    if ((scores[position] ?? 0) <= bar || leaders.push(position) < 2 * limit) continue;
    leaders = trim(leaders);
    bar = scores[leaders.at(-1) ?? position] ?? 0;
  }
  return trim(leaders);
}

function positionOf(document: number, postings: readonly number[]): number {
  let low = 0;
  let high = postings.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const found = (postings[middle] ?? 0) >> COUNT_BITS;
    if (found === document) return middle;
    if (found < document) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
