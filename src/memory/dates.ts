import { timeStamp } from '../text/stamp.ts';

const NAMED_DAYS: Record<string, number> = { 大前: -3, 前: -2, 昨: -1, 今: 0, 明: 1, 后: 2, 大后: 3 };
const ENGLISH_DAYS: Record<string, number> = {
  'the day before yesterday': -2,
  yesterday: -1,
  today: 0,
  tonight: 0,
  tomorrow: 1,
  'the day after tomorrow': 2,
};
const PARTS_OF_DAY: Record<string, string> = { 早: '早上', 晚: '晚上' };
const WEEKS: Record<string, number> = { 上上: -2, 上: -1, 这: 0, 本: 0, 下: 1, 下下: 2, last: -1, this: 0, next: 1 };
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const NUMERALS = '一二三四五六七八九十';

interface Rule {
  pattern: RegExp;
  /** `weekday` is that of the day it was said, from 0 for Monday. */
  daysAway(match: string[], weekday: number): number | undefined;
}

const RULES: Rule[] = [
  { pattern: /(大?[前后])天(?!性)/g, daysAway: ([, day = '']) => NAMED_DAYS[day] },
  { pattern: /([昨今明])(?:[天日]|早上?|晚上?)/g, daysAway: ([, day = '']) => NAMED_DAYS[day] },
  {
    pattern: /(上上?|下下?|这|本)个?(?:周|星期|礼拜)([一二三四五六日天])(?![起直定些样般共])/g,
    daysAway: ([, week = '', day = ''], weekday) =>
      7 * (WEEKS[week] ?? 0) + Math.min(6, '一二三四五六日天'.indexOf(day)) - weekday,
  },
  {
    pattern: new RegExp(`(?<![\\d${NUMERALS}第每])(\\d{1,3}|[两${NUMERALS}])(天|周)[以之]?后`, 'g'),
    daysAway: ([, count = '', unit]) =>
      (Number(count) || NUMERALS.indexOf(count.replace('两', '二')) + 1) * (unit === '周' ? 7 : 1),
  },
  {
    pattern: new RegExp(`\\b(?:${Object.keys(ENGLISH_DAYS).join('|')})\\b`, 'gi'),
    daysAway: ([day = '']) => ENGLISH_DAYS[day.toLowerCase()],
  },
  {
    pattern: new RegExp(`(?<!the )\\b(last|this|next) (${WEEKDAYS.join('|')})\\b`, 'gi'),
    daysAway: ([, week = '', day = ''], weekday) =>
      7 * (WEEKS[week.toLowerCase()] ?? 0) + WEEKDAYS.indexOf(day.toLowerCase()) - weekday,
  },
];

/** The local day, as `2027-01-02`. */
export function dayOf(at: number): string {
  return timeStamp(at).slice(1, 11);
}

/** Local noon of the latest `2027-01-02` in a text. */
export function dateIn(text: string): number | undefined {
  const times = (text.match(/\b\d{4}-\d\d-\d\d\b/g) ?? []).map((day) => Date.parse(`${day}T12:00`));
  const valid = times.filter(Number.isFinite);
  return valid.length > 0 ? Math.max(...valid) : undefined;
}

/** "明天体检" would be wrong by the time it is recalled, so it becomes "2027-01-03 体检". */
export function withAbsoluteDates(said: string, saidAt: number): { text: string; date: number | undefined } {
  const weekday = (new Date(saidAt).getDay() + 6) % 7;
  let text = said;
  for (const rule of RULES) {
    for (const match of [...text.matchAll(rule.pattern)].reverse()) {
      const days = rule.daysAway(match, weekday);
      if (days === undefined || !standsAlone(text, match.index)) continue;
      const date = new Date(saidAt);
      date.setDate(date.getDate() + days);
      const partOfDay = PARTS_OF_DAY[match[0].charAt(1)] ?? '';
      const rest = partOfDay + text.slice(match.index + match[0].length);
      text = text.slice(0, match.index) + dayOf(date.getTime()) + (/^[\p{L}\d]/u.test(rest) ? ' ' : '') + rest;
    }
  }
  return { text, date: dateIn(text) };
}

/** Not in a title, and not the tail of another word, as 明天 is in 说明天气. */
function standsAlone(text: string, index: number): boolean {
  const before = text.slice(0, index);
  if (before.lastIndexOf('《') > before.lastIndexOf('》')) return false;
  const word = new Intl.Segmenter('zh', { granularity: 'word' }).segment(text).containing(index);
  // The segmenter joins a pronoun to what follows it.
  return word?.index === index || /[我你他她们]$/.test(before);
}
