const DAY = '[一二三四五六日天]';
export const WEEK = '(?:周|星期|礼拜)';
const CLAUSE_END = /[,，。;；!！?？]|\. /;

/** 每周五 and 周一到周五 name no one day. */
const HABIT = new RegExp(
  `[每逢都]|通常|一般|经常|常常|总是|平时|固定|习惯|基本|\\b(?:every|each|always|usually|often|never)\\b|` +
    `${WEEK}${DAY}[到至和或、~-]?(?:${WEEK}|[一二三四五六日](?![点时十]))|day (?:\\w+ings|nights|(?:and|or) \\w+day)\\b`,
  'i',
);
/** Nor does a rule, a liking or a timetable: 周五不发版, 周三限行. */
const STANDING =
  /[不别勿]|禁止|可以|只[有能在]|喜欢|讨厌|课|限行|休息|闭[店馆]|\b(?:no|not|only|likes?|hates?|prefers?)\b|n['’]t\b/i;
/** 周一鸣 is a person. */
const NAME = new RegExp(`[叫姓]周|周${DAY}\\p{sc=Han}(?:是|住在)|(?:疯狂|黑色)星期`, 'u');
const DATED = /\d-\d|[\d一二三四五六七八九十][月号]|\b[Ii]n [A-Z]/;
/** What comes before has named the day or its week. */
const PLACED = /[\d日号][,，] ?$|\d~\d|[前后]的$|那个?周/;

const PAST =
  /(?<![为除])了(?!解)|[去来见吃看做]过|刚|没|\b(?:was|were|had|did|went|met|saw|got|bought|sold|paid|broke|flew|took|came|lost|won|fell|ran|made|\w+[^\We]ed)\b/i;
const INTENDED =
  /[要快该将]|准备|打算|马上|[改约定]|\b(?:will|getting|(?:agreed|asked|decided|promised|wanted|going) to)\b|['’]ll\b/i;
const PRESENT = /\b(?:is|are|am|ha(?:ve|s))\b|['’](?:m|re)\b/i;
/** Beside a past form, these may put the day ahead: 周五放假了, "bought tickets for the concert on Saturday". */
const MAYBE_AHEAD = /了$|\b(?:for|by|get|scheduled|booked|planned)\b/i;
/** These read as well for the past or a habit: 周一买的手机, "I quit on Monday", "the team meets on Monday". */
const NO_TENSE = new RegExp(`${WEEK}${DAY}.{1,3}的|^\\s*(?:I|we|he|she|they|my|the|user)\\b`, 'i');

/**
 * Whether the weekday at `index`, said with no week, is the latest one or the coming one. Undefined where it names no
 * one day or the words do not tell: a wrong date is worse than none.
 */
export function sideOfWeekday(text: string, index: number): 'latest' | 'coming' | undefined {
  const before = text.slice(0, index);
  const [rest = '', ...later] = text.slice(index).split(CLAUSE_END);
  const clause = before.split(CLAUSE_END).at(-1) + rest;
  if (HABIT.test(before + rest) || PLACED.test(before)) return undefined;
  if ([DATED, STANDING, NAME].some((pattern) => pattern.test(clause))) return undefined;
  if (INTENDED.test(clause)) return 'coming';
  if (PAST.test(clause)) return PRESENT.test(clause) || MAYBE_AHEAD.test(clause) ? undefined : 'latest';
  if (PRESENT.test(clause)) return 'coming';
  return NO_TENSE.test(clause) || PAST.test(later.join()) ? undefined : 'coming';
}
