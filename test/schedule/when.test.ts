import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { decideRun, planAfterRun, planFrom, runsAtRisk } from '../../src/schedule/decide.ts';
import type { Timing } from '../../src/schedule/timing.ts';
import { readWhen } from '../../src/schedule/when.ts';

// A Friday, 10:00 in Shanghai.
const now = Date.parse('2027-01-08T02:00Z');
const read = (when: string, timeZone = 'Asia/Shanghai') => readWhen(when, { now, timeZone, minGapMs: 5 * MINUTE_MS });

afterEach(() => vi.unstubAllEnvs());

function runs(timing: Timing, from: string, count: number) {
  let at = Date.parse(from);
  return Array.from({ length: count }, () =>
    new Date((at = planAfterRun(timing, at).nextAt!)).toISOString().slice(5, 16),
  );
}

test.each([
  ['20m', '2027-01-08T02:20Z'],
  ['in 1h 30min', '2027-01-08T03:30Z'],
  ['２０ 分钟后', '2027-01-08T02:20Z'],
  ['1.5h', '2027-01-08T03:30Z'],
  ['9：00', '2027-01-09T01:00Z'],
  ['18:30', '2027-01-08T10:30Z'],
  ['2027/2/1 9:00', '2027-02-01T01:00Z'],
  ['2027-02-01T09:00:00-05:00', '2027-02-01T14:00Z'],
  ['\uFEFF0 9 * * 1-5\r\n', '2027-01-11T01:00Z'],
  ['０　９　＊　＊　MON', '2027-01-11T01:00Z'],
  ['@daily', '2027-01-08T16:00Z'],
])('%j is first due at %s', (when, at) => {
  expect(read(when)).toMatchObject({ firstAt: Date.parse(at) });
});

test.each([
  ['', 'unreadable'],
  ['soon', 'unreadable'],
  ['20', 'unreadable'],
  ['25:00', 'unreadable'],
  ['2027-02-30 09:00', 'unreadable'],
  ['2027-02-03 25:00', 'unreadable'],
  ['0 0 9 * * *', 'unreadable'],
  ['1m'.repeat(200), 'unreadable'],
  ['2026-01-01 09:00', 'past'],
  ['0 9 31 2 *', 'never'],
  ['* * * * *', 'too-often'],
  ['0,58 0,23 * * *', 'too-often'],
])('%j is refused as %s', (when, kind) => {
  expect(read(when).kind).toBe(kind);
});

test('an unknown time zone is named as the cause', () => {
  expect(read('0 9 * * *', 'Mars/Olympus').kind).toBe('unknown-zone');
});

test('whatever is typed gives a time in the future or a problem', async () => {
  const typed = fc.string({ unit: fc.constantFrom(...'0123456789 *,-/:mhL#'.split('')), maxLength: 20 });
  const holds = (when: string) => {
    const reading = read(when);
    return reading.kind !== 'timing' || reading.firstAt > now;
  };
  await fc.assert(fc.property(typed, holds), { seed: 1, numRuns: 500 });
});

test('daylight saving neither skips nor doubles a daily job', () => {
  const daily = (cron: string): Timing => ({ kind: 'cron', cron, timeZone: 'America/New_York' });
  expect(runs(daily('0 9 * * *'), '2027-03-13T00:00Z', 2)).toEqual(['03-13T14:00', '03-14T13:00']);
  expect(runs(daily('30 2 * * *'), '2027-03-13T00:00Z', 3).map((run) => run.slice(0, 8))).toEqual([
    '03-13T07',
    '03-14T07',
    '03-15T06',
  ]);
  expect(runs(daily('30 1 * * *'), '2027-11-06T12:00Z', 2)).toEqual(['11-07T05:30', '11-08T06:30']);
  expect(runs(daily('30 1 * * *'), '2027-11-07T06:10Z', 1)).toEqual(['11-08T06:30']);
});

test('a far job is waited for in short steps, and a missed one is late', () => {
  const plan = planFrom({ kind: 'once', at: now + 400 * DAY_MS }, now);
  expect(decideRun(plan, now)).toEqual({ kind: 'wait', ms: 30_000 });
  expect(decideRun(plan, plan.nextAt! + MINUTE_MS)).toMatchObject({ kind: 'run', late: false });
  expect(decideRun(plan, plan.nextAt! + HOUR_MS)).toMatchObject({ kind: 'run', late: true });
});

test('a clock put back repeats nothing, and one that was far ahead silences nothing', () => {
  const plan = planAfterRun({ kind: 'cron', cron: '0 * * * *' }, now);
  expect(decideRun(plan, now - 2 * HOUR_MS).kind).toBe('wait');
  expect(decideRun(plan, now - 365 * DAY_MS).kind).toBe('plan-again');
});

test('a job follows the computer to another time zone', () => {
  const timing: Timing = { kind: 'cron', cron: '0 9 * * *' };
  vi.stubEnv('TZ', 'Asia/Shanghai');
  const plan = planFrom(timing, now);
  vi.stubEnv('TZ', 'Europe/London');
  expect(decideRun(plan, now).kind).toBe('plan-again');
  expect(planFrom(timing, now).nextAt).toBe(Date.parse('2027-01-08T09:00Z'));
});

test('only a chat that closes puts runs at risk', () => {
  const daily: Timing = { kind: 'cron', cron: '0 9 * * *' };
  expect(runsAtRisk(daily, now, now + 1)).toBe('later');
  expect(runsAtRisk(daily, now, now - 1)).toBe('next');
  expect(runsAtRisk(daily, now, Infinity)).toBe('none');
  expect(runsAtRisk({ kind: 'once', at: now }, now, now + 1)).toBe('none');
});
