import { Cron, CronPattern } from 'croner';
import { MINUTE_MS } from '../base/clock.ts';

/** Without a time zone, a cron expression follows the computer's. */
export type Timing = { kind: 'once'; at: number } | { kind: 'cron'; cron: string; timeZone?: string };

/** No field for seconds: a sixth would silently shift the meaning of the other five. */
const MODE = '5-part';

const DAY_MINUTES = 24 * 60;

/** Undefined when there is none. Throws for an expression that is not valid. */
export function nextRun(timing: Timing, after: number): number | undefined {
  if (timing.kind === 'once') return timing.at > after ? timing.at : undefined;
  return new Cron(timing.cron, { mode: MODE, timezone: timing.timeZone }).nextRun(new Date(after))?.getTime();
}

/** The least time between two runs, as if the job ran every day. */
export function shortestGapMs(cron: string): number {
  const { hour, minute } = new CronPattern(cron, undefined, { mode: MODE });
  const times = Array.from({ length: DAY_MINUTES }, (_, time) => time).filter(
    (time) => hour[Math.floor(time / 60)] && minute[time % 60],
  );
  const firstOfNextDay = (times[0] ?? 0) + DAY_MINUTES;
  return Math.min(...times.map((time, index) => (times[index + 1] ?? firstOfNextDay) - time)) * MINUTE_MS;
}
