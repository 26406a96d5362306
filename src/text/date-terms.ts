const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const NUMERALS = '一二三四五六七八九';
const NUMBER = `\\d{1,2}|[${NUMERALS}十]{1,3}`;
const ORDINAL = '(\\d{1,2})(?:st|nd|rd|th)?';

const NUMERIC_DATE = /\b\d{4}[-/.](\d{1,2})(?:[-/.](\d{1,2}))?\b/g;
const CHINESE_DATE = new RegExp(`(${NUMBER}) ?月(?: ?(${NUMBER}) ?[日号])?`, 'g');
const ENGLISH_DATE = new RegExp(
  `\\b(?:${ORDINAL} (?:of )?|(in ))?(${MONTHS.join('|')})\\b(?: ${ORDINAL}\\b|(,? \\d{4}))?`,
  'g',
);

/** "Today" is left out: people say it in passing, without asking what else happened that day. */
const DAYS_AWAY: [RegExp, number][] = [
  [/前天/, -2],
  [/昨[天晚日]|yesterday|last night/, -1],
  [/明[天早晚]|tomorrow/, 1],
  [/后天/, 2],
];

/** The terms by which a moment is found: its year, month and day in local time. */
export function termsOfDate(at: number): string[] {
  const date = new Date(at);
  return [String(date.getFullYear()), monthTerm(date.getMonth() + 1), dayTerm(date.getMonth() + 1, date.getDate())];
}

/** The months and days that a text mentions, as `termsOfDate` writes them. "Yesterday" and its kin need `now`. */
export function datesMentioned(text: string, now?: number): string[] {
  const plain = text.normalize('NFKC').toLowerCase();
  const terms: string[] = [];
  const add = (month: number, day: string | undefined): void => {
    terms.push(monthTerm(month));
    if (day) terms.push(dayTerm(month, numberOf(day)));
  };
  for (const [, month = '', day] of [...plain.matchAll(NUMERIC_DATE), ...plain.matchAll(CHINESE_DATE)]) {
    add(numberOf(month), day);
  }
  for (const [, dayBefore, preposition, month = '', dayAfter, year] of plain.matchAll(ENGLISH_DATE)) {
    const isVerb = month === 'may' && !(dayBefore ?? preposition ?? dayAfter ?? year);
    if (!isVerb) add(MONTHS.indexOf(month) + 1, dayBefore ?? dayAfter);
  }
  for (const [phrase, days] of DAYS_AWAY) {
    if (now === undefined || !phrase.test(plain)) continue;
    const date = new Date(now);
    date.setDate(date.getDate() + days);
    terms.push(dayTerm(date.getMonth() + 1, date.getDate()));
  }
  return terms;
}

function monthTerm(month: number): string {
  return `@${month}`;
}

function dayTerm(month: number, day: number): string {
  return `@${month}-${day}`;
}

function numberOf(written: string): number {
  if (/\d/.test(written)) return Number(written);
  const digit = (numeral: string): number => (numeral ? NUMERALS.indexOf(numeral) + 1 : 0);
  const [head = '', units] = written.split('十');
  return units === undefined ? digit(head) : (digit(head) || 1) * 10 + digit(units);
}
