import { containsSecret, redact } from '../text/redact.ts';

/** Beyond this, a message is pasted material rather than something said. */
const MAX_REMARK_CHARS = 4000;
/** The shortest statements, such as 我吃素 and 我30岁, have this many letters and numbers. */
const MIN_UNITS = 3;
const UNIT = /\p{L}|(?<=\p{L} ?)\d+/gu;

/** Code blocks, Markdown quotes, and the way WeChat for desktop pastes a quote. */
const QUOTED = /```[^]*?(?:```|(?![^]))|^[ \t]*>.*$|^「[^]*?」\s*(?:- ?){5,}/gm;
const LINK = /https?:\/\/[!-~]+/g;
const SMALL_TALK =
  /\[[^[\]]{1,12}\]|[你您]好|大家好|早上好|[上中下]午好|晚上好|[早午晚]安|在吗|在不在|谢谢你?|多谢|感谢|辛苦|再见|拜拜|好的|好吧|收到|明白|知道|没问题|没事|可以|不用|不错|太棒|继续|是的|对的|再试一[次下]|[嗯哦噢哈呵嘿啊呀吧啦了好行]|\b(?:hi|hello|hey|there|good|morning|night|evening|thanks?|thx|you|a lot|so much|ok(?:ay)?|yes|yeah|yep|no|nope|sure|great|nice|cool|got it|go (?:on|ahead)|continue|try again|please|bye|lol|(?:ha)+|6+)\b/gi;
const LONE_QUESTION = /^[^,，。.;；!！\n]*(?:[?？]|[吗呢]|什么|怎么样)$/;
const FIRST_PERSON = /[我咱]|\b(?:i|my|we|our)\b/i;

/** The user's own words in a message, with secrets masked; undefined when they are not worth a model call. */
export function ownWords(message: string): string | undefined {
  // Masking looks past the cut, which might split a secret.
  const start = message.slice(0, 2 * MAX_REMARK_CHARS);
  const masked = containsSecret(start) ? redact(start) : start;
  const words = masked.slice(0, MAX_REMARK_CHARS).toWellFormed().replace(QUOTED, '').trim();
  const substance = words.normalize('NFKC').replace(LINK, '').replace(SMALL_TALK, '');
  if ((substance.match(UNIT)?.length ?? 0) < MIN_UNITS) return undefined;
  return LONE_QUESTION.test(words) && !FIRST_PERSON.test(words) ? undefined : words;
}
