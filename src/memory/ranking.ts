import { HOUR_MS } from '../base/clock.ts';
import { retention } from './forgetting.ts';
import type { Memory } from './memory.ts';
import type { RecallMatch } from './recall-index.ts';

const OWN_BOOST = 1.12;
/** Retention, importance and age decide only between matches this close. Given more say, they bury the right answer. */
const NEAR_TIE = 0.02;
const FRESH_HOURS = 72;
/** Beside a hit, a memory that is none must be this relevant, compared with the best, to be shown. */
const COMPANY = 0.5;
const MAX_SHOWN = 8;

export interface Match<M extends Memory = Memory> extends Omit<RecallMatch, 'id'> {
  memory: M;
  /** It is the speaker's own. */
  own: boolean;
}

export function rank<M extends Memory>(matches: Match<M>[], now: number): Match<M>[] {
  const scoreOf = ({ memory, relevance, own }: Match): number => {
    const freshness = 1 / (1 + Math.max(0, now - memory.createdAt) / HOUR_MS / FRESH_HOURS);
    const standing = 0.45 * retention(memory, now) + 0.35 * memory.importance + 0.2 * freshness;
    return relevance * (own ? OWN_BOOST : 1) * (1 + NEAR_TIE * standing);
  };
  return matches.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

/** What goes with a message unasked: nothing without a hit. */
export function worthShowing<M extends Memory>(ranked: Match<M>[]): Match<M>[] {
  const leaders = ranked.slice(0, MAX_SHOWN);
  if (!leaders.some(({ hit }) => hit)) return [];
  const bar = COMPANY * (leaders[0]?.relevance ?? 0);
  return leaders.filter(({ hit, relevance }) => hit || relevance >= bar);
}
