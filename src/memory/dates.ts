import { timeStamp } from '../text/stamp.ts';
import { sideOfWeekday, WEEK } from './bare-weekday.ts';

const NAMED_DAYS: Record<string, number> = { 大前: -3, 前: -2, 昨: -1, 今: 0, 明: 1, 后: 2, 大后: 3 };
const ENGLISH_DAYS: Record<string, number> = {
  'the day before yesterday': -2,
  'day before yesterday': -2,
  yesterday: -1,
  today: 0,
  tonight: 0,
  tomorrow: 1,
  'the day after tomorrow': 2,
  'day after tomorrow': 2,
};
const STEPS: Record<string, number> = { 上上: -2, 上: -1, 这: 0, 本: 0, 下: 1, 下下: 2, last: -1, this: 0, next: 1 };
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const YEARS: Record<string, number> = { 大前: -3, 前: -2, 去: -1, 今: 0, 明: 1, 后: 2, 大后: 3 };
const DIGITS = '一二三四五六七八九';
const ENGLISH_COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const COUNT = `[\\d０-９]{1,3}|[${DIGITS}]?十[${DIGITS}]?|[两${DIGITS}]`;
/** 笔记本 and 线下 end in a step, and the segmenter splits them before 周. */
const STEP = '(?<!笔记|线)(上上?|下下?|这|本)';
/** In 下周一起吃饭, 一 begins the next word. */
const WEEKDAY = '([一二三四五六日天])(?![起直定些样般共次气程])';
/** A capital within a sentence marks a title: USA Today. A weekday has one anyway, and lends it to "Next Friday". */
const TITLE_CASE = /^[A-Z][a-z]+\b(?! [A-Z][a-z]+day\b(?! [A-Z]))/;
/** After anything but a person, 三天后 may count from that and not from today: 吃药三天后. Nor is 2-3天后 one day. */
const fromToday = (alsoAfter = ''): string =>
  `(?<=^|[^\\p{sc=Han}\\d０-９.、~～–-]|[我你他她们户爸妈爷奶哥姐弟妹子儿婆公友事${alsoAfter}]|打算|计划|预计|可能|大[概约])`;
/** After any other word it still does when something falls due, or has happened: 合同两周后到期, 老板三天前找了我. */
const SURELY_FROM_TODAY = `(?<![\\d０-９${DIGITS}两十百几第每前.、~～–-])(?=.{2,6}?(?:后(?:到期|过期|截止|上线)|前[^，。要得须]*了))`;
/** "Tom's last night" is his own, but in "the exam's next Friday" the 's is a verb. "Her" is mostly an object. */
const NOT_OWNED = `(?<!\\b(?:the|my|his|our|their|very|in) )(?!(?<=\\b(?:her|one) )\\w+ \\w+ (?:at|in|out)\\b)(?!(?<=(?<!\\b(?:it|that))['’]s )last)`;
/** "My last week at work" and "last Friday of each month" do not count from today. */
const englishStep = (unit: string): RegExp => new RegExp(`${NOT_OWNED}\\b(last|this|next) ${unit}\\b(?! of )`, 'gi');
const TENS = '(?:twen|thir|for|fif|six|seven|eigh|nine)ty';
const RANGE_START = `(?:\\d+|${ENGLISH_COUNTS.join('|')}) (?:or|to|and)`;
/** What makes a span part of a range, a bound, a comparison or a longer number. */
const NOT_A_POINT = `(?<![-–.]|\\b(?:half|than|over|under|with|(?:year|month|week)s?(?: and)?|${RANGE_START}|${TENS}) )`;
const ENGLISH_SPAN = `(\\d{1,3}|a|${ENGLISH_COUNTS.join('|')}) (day|week|month|year)s?`;

interface Rule {
  pattern: RegExp;
  /** What takes the place of the match. */
  absolute(match: RegExpExecArray, said: Date): string;
}

const RULES: Rule[] = [
  { pattern: /(大?[前后])天(?!性|免疫|形成|养成)/g, absolute: ([, day = ''], said) => dayFrom(said, NAMED_DAYS[day]) },
  {
    // With no time after them, 今日 and 明日 mostly begin a name: 今日头条, 明日方舟.
    pattern: /(?<!年(?:[前后]?的)?)([昨今明])(?:天|日(?=[\d上中下早晚])|([早晚])上?)/g,
    absolute: ([, day = '', part], said) => dayFrom(said, NAMED_DAYS[day]) + (part ? ` ${part}上` : ''),
  },
  {
    pattern: new RegExp(`${STEP}个?${WEEK}${WEEKDAY}`, 'g'),
    absolute: ([, week = '', day = ''], said) => weekdayFrom(said, week, weekdayOf(day)),
  },
  {
    pattern: new RegExp(`(?<![每一])${STEP}个?${WEEK}(末)?(?![围边期岁年刊]|杰伦|${WEEKDAY})`, 'g'),
    absolute: ([, week = '', end], said) => weekFrom(said, week, end !== undefined),
  },
  {
    // The weekday stays, since which one is meant is a guess.
    pattern: new RegExp(`(?<![\\d${DIGITS}两十半个])${WEEK}${WEEKDAY}`, 'g'),
    absolute(match, said) {
      const day = nearestDay(match, weekdayOf(match[1]), said);
      return day ? `${day} ${match[0]}` : match[0];
    },
  },
  {
    pattern: new RegExp(
      `(?:${fromToday('在于是将要说')}|${SURELY_FROM_TODAY})(${COUNT})个?(天|${WEEK})[以之]?([前后])(?!后)`,
      'gu',
    ),
    absolute: ([, count = '', unit, side], said) =>
      spanFrom(said, numberOf(count) * (side === '前' ? -1 : 1), unit === '天' ? 'day' : 'week'),
  },
  {
    // 3月前 and 28年前 are "before March" and "before 2028". In 三年前端经验, 前 begins the next word.
    pattern: new RegExp(
      `${fromToday()}(?!(?!10)\\d\\d+年)(${COUNT})(年|个月)[以之]?([前后])(?![后端台勤列期几半任悔]|的[昨今明])`,
      'gu',
    ),
    absolute({ 0: span, 1: count = '', 2: unit, 3: side, input, index }, said) {
      // A later clause mostly counts on from the one before: 2018年结婚，两年后有了女儿.
      if (side === '后' && /\P{sc=Han}$/u.test(input.slice(0, index))) return span;
      return inChinese(spanFrom(said, numberOf(count) * (side === '前' ? -1 : 1), unit === '年' ? 'year' : 'month'));
    },
  },
  {
    pattern: new RegExp(`(?<!每)${STEP}(?:个月|月(?=${COUNT}))(?:(${COUNT})[号日])?`, 'g'),
    absolute([, step = '', day], said) {
      const month = spanFrom(said, STEPS[step] ?? 0, 'month');
      if (!day) return inChinese(month);
      const date = `${month}-${String(numberOf(day)).padStart(2, '0')}`;
      return dayOf(dateIn(date) ?? 0) === date ? date : `${inChinese(month)}${day}号`;
    },
  },
  {
    pattern: /(大?[前后]|[去今明])年(?! ?(?:[\d０-９]+|[一二三四五六七八九十]+)岁)/g,
    absolute: ([, year = ''], said) => inChinese(spanFrom(said, YEARS[year] ?? 0, 'year')),
  },
  {
    pattern: new RegExp(`(?<!\\bago )\\b(?:${Object.keys(ENGLISH_DAYS).join('|')})\\b`, 'gi'),
    absolute: ([day], said) => dayFrom(said, ENGLISH_DAYS[day.toLowerCase()]),
  },
  {
    pattern: englishStep(`(${WEEKDAYS.join('|')})`),
    absolute: ([, week = '', day = ''], said) => weekdayFrom(said, week.toLowerCase(), weekdayOf(day)),
  },
  {
    pattern: englishStep('week(end)?'),
    absolute: ([, week = '', end], said) => weekFrom(said, week.toLowerCase(), end !== undefined),
  },
  {
    pattern: englishStep('(month|year)'),
    absolute: ([, step = '', unit = ''], said) => spanFrom(said, STEPS[step.toLowerCase()] ?? 0, unit.toLowerCase()),
  },
  {
    // Not before a noun, as in "this evening class".
    pattern: englishStep(
      '((?<=last )night|(?<=this )(?:morning|afternoon|evening))(?! (?!(?:at|and|but|for|in|to|with|I|we|s?he)\\b)\\w)',
    ),
    absolute: ([, step = '', part = ''], said) => `${dayFrom(said, STEPS[step.toLowerCase()])} ${part}`,
  },
  {
    pattern: new RegExp(`\\b(?:on|by) (${WEEKDAYS.join('|')})\\b(?!,? (?:(?!at )\\w+ )?\\d+(?![\\d:]| ?[ap]m))`, 'gi'),
    absolute(match, said) {
      const day = nearestDay(match, weekdayOf(match[1]), said);
      return day ? `${match[0]} ${day}` : match[0];
    },
  },
  {
    // "In three days" is left alone: it is as often how long something takes.
    pattern: new RegExp(
      `${NOT_A_POINT}\\b${ENGLISH_SPAN} (ago|from now)\\b(?! (?:yesterday|today|tomorrow|\\d{4})\\b)`,
      'gi',
    ),
    absolute: ([, count = '', unit = '', side = ''], said) =>
      spanFrom(said, numberOf(count) * (/ago/i.test(side) ? -1 : 1), unit.toLowerCase()),
  },
];

function numberOf(count: string): number {
  const plain = count.normalize('NFKC').toLowerCase().replace('两', '二').replace(/^a$/, '1');
  const digit = (numeral = ''): number => (numeral ? DIGITS.indexOf(numeral) + 1 : 0);
  const [tens, ones] = plain.split('十');
  if (ones !== undefined) return 10 * (digit(tens) || 1) + digit(ones);
  return ENGLISH_COUNTS.indexOf(plain) + 1 || digit(plain) || Number(plain);
}

function dayFrom(said: Date, days = 0): string {
  return dayOf(new Date(said.getFullYear(), said.getMonth(), said.getDate() + days, 12).getTime());
}

/** No more exact than the unit: `2027`, `2027-01`, or a day. */
function spanFrom(said: Date, count: number, unit: string): string {
  if (unit === 'year') return String(said.getFullYear() + count);
  if (unit === 'month') return dayOf(new Date(said.getFullYear(), said.getMonth() + count).getTime()).slice(0, 7);
  return dayFrom(said, unit === 'week' ? 7 * count : count);
}

function inChinese(yearOrMonth: string): string {
  const [year, month] = yearOrMonth.split('-');
  return `${year}年${month ? `${month}月` : ''}`;
}

/** Weeks start on Monday, which is weekday 0. */
function weekdayOf(name = ''): number {
  return Math.max(WEEKDAYS.indexOf(name.toLowerCase()), Math.min(6, '一二三四五六日天'.indexOf(name)));
}

function daysUntil(weekday: number, said: Date): number {
  return weekday - ((said.getDay() + 6) % 7);
}

function weekdayFrom(said: Date, week: string, weekday: number): string {
  return dayFrom(said, 7 * (STEPS[week] ?? 0) + daysUntil(weekday, said));
}

function weekFrom(said: Date, week: string, isWeekend: boolean): string {
  return `${weekdayFrom(said, week, isWeekend ? 5 : 0)}~${weekdayFrom(said, week, 6)}`;
}

function nearestDay({ input, index }: RegExpExecArray, weekday: number, said: Date): string | undefined {
  const side = sideOfWeekday(input, index);
  const ahead = (daysUntil(weekday, said) + 7) % 7;
  return side && dayFrom(said, side === 'latest' ? (ahead - 7) % 7 : ahead);
}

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
  let text = said;
  for (const rule of RULES) {
    for (const match of [...text.matchAll(rule.pattern)].reverse()) {
      if (!standsAlone(text, match.index)) continue;
      const absolute = rule.absolute(match, new Date(saidAt));
      const rest = text.slice(match.index + match[0].length);
      const gap = /\d$/.test(absolute) && /^[\p{L}\d]/u.test(rest) ? ' ' : '';
      text = text.slice(0, match.index) + absolute + gap + rest;
    }
  }
  return { text, date: dateIn(text) };
}

/** Not in a title, and not the tail of another word, as 明天 is in 说明天气. */
function standsAlone(text: string, index: number): boolean {
  const before = text.slice(0, index);
  if (before.lastIndexOf('《') > before.lastIndexOf('》')) return false;
  if (/[a-z] $/i.test(before) && TITLE_CASE.test(text.slice(index))) return false;
  const word = new Intl.Segmenter('zh', { granularity: 'word' }).segment(text).containing(index);
  // The segmenter joins a pronoun to what follows it.
  return word?.index === index || /[我你他她们]$/.test(before);
}
