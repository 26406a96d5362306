import { DAY_MS, MINUTE_MS, SECOND_MS } from '../base/clock.ts';
import { nextRun, type Timing } from './timing.ts';

/** Timers stand still while the computer sleeps, ignore a clock that is set, and overflow after 24 days. */
const MAX_WAIT_MS = 30 * SECOND_MS;

/** Less than this is no delay worth a word. */
const LATE_AFTER_MS = 2 * MINUTE_MS;

export interface Plan {
  /** Undefined when no run is left. */
  nextAt: number | undefined;
  madeAt: number;
  /** The computer's offset from UTC at `nextAt`, by which a move to another time zone shows. */
  offsetMinutes: number;
}

export type RunDecision =
  | { kind: 'run'; dueAt: number; late: boolean }
  | { kind: 'wait'; ms: number }
  | { kind: 'plan-again' }
  | { kind: 'finished' };

/** Counts from now, so that any number of missed runs make one. */
export function planFrom(timing: Timing, now: number): Plan {
  const nextAt = timing.kind === 'once' ? timing.at : nextRun(timing, now);
  return { nextAt, madeAt: now, offsetMinutes: offsetAt(nextAt ?? now) };
}

export function planAfterRun(timing: Timing, now: number): Plan {
  return { ...planFrom(timing, now), ...(timing.kind === 'once' && { nextAt: undefined }) };
}

export function decideRun({ nextAt, madeAt, offsetMinutes }: Plan, now: number): RunDecision {
  if (nextAt === undefined) return { kind: 'finished' };
  if (nextAt <= now) return { kind: 'run', dueAt: nextAt, late: now - nextAt > LATE_AFTER_MS };
  // A clock that is put back a little must not repeat a run; one that was days ahead must not silence the job.
  if (madeAt - now > DAY_MS || offsetAt(nextAt) !== offsetMinutes) return { kind: 'plan-again' };
  return { kind: 'wait', ms: Math.min(nextAt - now, MAX_WAIT_MS) };
}

/** Which runs will find the chat closed to the bridge, unless the user writes again. */
export function runsAtRisk(timing: Timing, nextAt: number, closesAt: number): 'next' | 'later' | 'none' {
  if (nextAt >= closesAt) return 'next';
  return timing.kind === 'cron' && Number.isFinite(closesAt) ? 'later' : 'none';
}

function offsetAt(at: number): number {
  return new Date(at).getTimezoneOffset();
}
