import { Cron } from 'croner';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../base/clock.ts';
import { nextRun, shortestGapMs, type Timing } from './timing.ts';

/** Enough for a cron expression that lists every minute. */
const MAX_WHEN_CHARS = 300;

const UNITS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?|秒钟?)$/, SECOND_MS],
  [/^(?:m|mins?|minutes?|分钟?)$/, MINUTE_MS],
  [/^(?:h|hrs?|hours?|个?小时)$/, HOUR_MS],
  [/^(?:d|days?|天)$/, DAY_MS],
];
const DELAY_PART = /(\d{1,5}(?:\.\d+)?)(\p{L}+)/gu;
const TIME_OF_DAY = /^(\d{1,2}):(\d\d)$/;
const DATE_AND_TIME = /^(\d{4})[-/](\d{1,2})[-/](\d{1,2})[ T](\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?$/;

export type WhenProblem =
  | { kind: 'unreadable' | 'unknown-zone' | 'past' | 'never' }
  | { kind: 'too-often'; minutes: number };

export type WhenReading = { kind: 'timing'; timing: Timing; firstAt: number } | WhenProblem;

export interface WhenRules {
  now: number;
  timeZone?: string;
  minGapMs: number;
}

/** Reads a delay (`1h30m`), a time (`09:00`, `2030-01-31 09:00`) or a cron expression. */
export function readWhen(when: string, { now, timeZone, minGapMs }: WhenRules): WhenReading {
  if (when.length > MAX_WHEN_CHARS) return { kind: 'unreadable' };
  if (timeZone !== undefined && !isTimeZone(timeZone)) return { kind: 'unknown-zone' };
  try {
    const text = when.normalize('NFKC').trim().replace(/\s+/g, ' ');
    const at = afterDelay(text, now) ?? atTimeOfDay(text, now, timeZone) ?? atDate(text, timeZone);
    if (at !== undefined)
      return at > now ? { kind: 'timing', timing: { kind: 'once', at }, firstAt: at } : { kind: 'past' };

    if (shortestGapMs(text) < minGapMs) return { kind: 'too-often', minutes: minGapMs / MINUTE_MS };
    const timing: Timing = { kind: 'cron', cron: text, timeZone };
    const firstAt = nextRun(timing, now);
    return firstAt === undefined ? { kind: 'never' } : { kind: 'timing', timing, firstAt };
  } catch {
    return { kind: 'unreadable' };
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

function afterDelay(text: string, now: number): number | undefined {
  const delay = text.toLowerCase().replace(/^in |^\+|[以之]?后$| /g, '');
  if (!delay || delay.replace(DELAY_PART, '')) return undefined;
  let at = now;
  for (const [, amount, unit = ''] of delay.matchAll(DELAY_PART)) {
    const unitMs = UNITS.find(([names]) => names.test(unit))?.[1];
    if (unitMs === undefined) return undefined;
    at += Math.round(Number(amount) * unitMs);
  }
  return at;
}

function atTimeOfDay(text: string, now: number, timeZone: string | undefined): number | undefined {
  const [, hour, minute] = TIME_OF_DAY.exec(text) ?? [];
  return hour === undefined ? undefined : nextRun({ kind: 'cron', cron: `${minute} ${hour} * * *`, timeZone }, now);
}

function atDate(text: string, timezone: string | undefined): number | undefined {
  const match = DATE_AND_TIME.exec(text);
  if (!match) return undefined;
  const [year, month, day, hour] = match.slice(1, 5).map((part) => part.padStart(2, '0'));
  const date = `${year}-${month}-${day}`;
  // Dates roll over: 30 February would pass for a day in March.
  if (!new Date(date).toISOString().startsWith(date)) return undefined;
  return new Cron(`${date}T${hour}${match[5]}${match[6] ?? ''}`, { timezone }).getOnce()?.getTime();
}
