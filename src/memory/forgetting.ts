import { HOUR_MS } from '../base/clock.ts';
import { MAX_TAGS, type Memory } from './memory.ts';

/** Below this retention a memory goes to the archive. */
export const FADED_BELOW = 0.26;
/** From this importance on, a memory never fades. */
export const VITAL_FROM = 0.85;

/** One conversation about a subject is one review, however many messages it takes. */
const REVIEW_COOLDOWN_MS = HOUR_MS;
const REVIEW_GAIN = 0.03;
const RESTATEMENT_GAIN = 0.05;

export type Strength = Pick<Memory, 'importance' | 'pinned' | 'reviews' | 'reviewedAt' | 'occurredAt'>;

export function stabilityHours({ importance, reviews }: Pick<Memory, 'importance' | 'reviews'>): number {
  return 26 * Math.exp(4.6 * importance) * (1 + 0.55 * Math.log(1 + reviews));
}

export function isPermanent({ pinned, importance }: Strength): boolean {
  return pinned || importance >= VITAL_FROM;
}

/** The forgetting curve: how much of a memory is left at a time, from 1 down to 0. */
export function retention(memory: Strength, at: number): number {
  if (isPermanent(memory)) return 1;
  return Math.exp(-Math.max(0, at - fadesFrom(memory)) / HOUR_MS / stabilityHours(memory));
}

/** When it falls below `FADED_BELOW` unless it is recalled; undefined for never. */
export function fadesAt(memory: Strength): number | undefined {
  if (isPermanent(memory)) return undefined;
  return Math.round(fadesFrom(memory) - Math.log(FADED_BELOW) * stabilityHours(memory) * HOUR_MS);
}

/** After a real hit in recall. */
export function reviewed(memory: Memory, now: number): Memory {
  if (memory.reviews > 0 && now - memory.reviewedAt < REVIEW_COOLDOWN_MS) return memory;
  return { ...memory, reviewedAt: now, reviews: memory.reviews + 1, importance: raise(memory.importance, REVIEW_GAIN) };
}

/** After its fact was said again. */
export function restated(memory: Memory, again: Pick<Memory, 'importance' | 'pinned' | 'tags'>, now: number): Memory {
  return {
    ...memory,
    importance: raise(Math.max(memory.importance, again.importance), RESTATEMENT_GAIN),
    pinned: memory.pinned || again.pinned,
    tags: [...new Set([...memory.tags, ...again.tags])].slice(0, MAX_TAGS),
    reviewedAt: now,
    reviews: memory.reviews + 1,
  };
}

/** Repetition alone never makes a memory permanent. */
function raise(importance: number, gain: number): number {
  return Math.max(importance, Math.min(Math.round((importance + gain) * 100) / 100, VITAL_FROM - 0.01));
}

/** A planned event starts to fade only once it is over. */
function fadesFrom({ reviewedAt, occurredAt }: Strength): number {
  return Math.max(reviewedAt, occurredAt);
}
