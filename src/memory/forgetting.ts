import { HOUR_MS } from '../base/clock.ts';
import type { Memory } from './memory.ts';

/** Below this retention a memory goes to the archive. */
export const FADED_BELOW = 0.26;
/** From this importance on, a memory never fades. */
export const VITAL_FROM = 0.85;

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

/** A planned event starts to fade only once it is over. */
function fadesFrom({ reviewedAt, occurredAt }: Strength): number {
  return Math.max(reviewedAt, occurredAt);
}
