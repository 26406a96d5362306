import type { Feature } from '../../bridge/feature.ts';
import type { Core } from '../../bridge/core.ts';

export interface DayUsage {
  /** A local date, such as `2027-01-31`. */
  day: string;
  messages: number;
  inputTokens: number;
  outputTokens: number;
}

/** Counts the messages that were answered, and the tokens of their turns. */
export function usageCounter({ store, clock }: Core): Feature {
  return {
    name: 'usage',
    answered({ items }, { usage }) {
      store.run(
        `INSERT INTO daily_usage VALUES (?1, ?2, ?3, ?4) ON CONFLICT (day) DO UPDATE
         SET messages = messages + ?2, inputTokens = inputTokens + ?3, outputTokens = outputTokens + ?4`,
        dayBefore(clock.now(), 0),
        items.length,
        usage?.inputTokens ?? 0,
        usage?.outputTokens ?? 0,
      );
    },
  };
}

/** Oldest first and ending today, quiet days included. */
export function recentUsage({ store, clock }: Core, count: number): DayUsage[] {
  const days = Array.from({ length: count }, (_, index) => dayBefore(clock.now(), count - 1 - index));
  const rows = store.all<DayUsage>('SELECT * FROM daily_usage WHERE day >= ?', days[0] ?? '');
  return days.map(
    (day) => rows.find((row) => row.day === day) ?? { day, messages: 0, inputTokens: 0, outputTokens: 0 },
  );
}

/** By the calendar, since a day need not have 24 hours. */
function dayBefore(now: number, days: number): string {
  const today = new Date(now);
  return new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - days)).toISOString().slice(0, 10);
}
