import type { RankIndex, WeightedTerms } from '../text/rank.ts';
import type { Tokens } from '../text/tokenize.ts';
import { topicsOf } from '../text/topics.ts';
import { FRAGMENT_WEIGHT } from './recall-query.ts';

/** So many of the best matches bring others to mind. */
const LEADERS = 3;

interface Scored {
  tokens: Tokens;
  score: number;
}

/**
 * One memory brings another to mind: a match moves toward a better one as far as the two are alike. Only what the
 * query did not ask for counts as likeness, since the rest is in their scores already. `matches` come best first.
 */
export function associated<M extends Scored>(matches: M[], asked: WeightedTerms, index: RankIndex): M[] {
  const all = matches.map((match) => ({ match, vector: unaskedVector(match.tokens, asked, index) }));
  const leaders = all.slice(0, LEADERS);
  return all.map(({ match, vector }) => {
    const gains = leaders.map((leader) => dot(vector, leader.vector) * (leader.match.score - match.score));
    return { ...match, score: match.score + Math.max(0, ...gains) };
  });
}

/** What is left of a text's unit vector without the terms that were asked for. */
function unaskedVector(tokens: Tokens, asked: WeightedTerms, index: RankIndex): WeightedTerms {
  const vector = new Map<string, number>();
  for (const term of tokens.fragments) vector.set(term, FRAGMENT_WEIGHT * index.rarity(term));
  for (const term of tokens.words.concat(topicsOf(tokens))) vector.set(term, index.rarity(term));
  const length = Math.hypot(...vector.values());
  vector.forEach((value, term) => vector.set(term, asked.has(term) ? 0 : value / length));
  return vector;
}

function dot(a: WeightedTerms, b: WeightedTerms): number {
  let sum = 0;
  a.forEach((value, term) => (sum += value * (b.get(term) ?? 0)));
  return sum;
}
