/** Enough to see the word on either side of a tag. */
const CONTEXT_CHARS = 40;

const SENTENCE_START = /(?:^|[\n.!?。！？…>▷\]])[ \t]*$/;
const CALLED_A_TAG = /^ ?(?:(?:tags?|blocks?|tokens?|markers?|elements?)\b(?![_(])|(?:这[个对种类])?(?:标签|标记))/;
/** `<a> and </a>`, `<a>…</a>` */
const REST_OF_PAIR = /^ ?(?:and|or|[和与或到、/…]|……|\.{3}) ?[<◁]\/[\w:]+[>▷]/;
/** Neither reasoning nor a call starts with a comma. */
const CLAUSE_END = /^(?:[，、。]|, )/;
const PUNCTUATION = /^(?:[，。、；：！？）」”]|(?:\*\*|[,.;:!?)"']){1,2}(?:[ ，。]|$))/;
/** A capital starts a new sentence, and a name before a bracket is a call. */
const SPACED_WORD = /^ (?:\p{Script=Han}|\(?[a-z]+\b(?!\(|\s*[{<]))/u;
/** Chinese needs no spaces, so only words that cannot start a sentence show that one goes on. */
const CHINESE_SEQUEL = /^(?:[里中内时][面的，。]|之间|之[前后]的|开头|结尾|包[裹起住]|就(?!是)|的(?!确))/;

export type Mention =
  /** The sentence is about the tag, or about a pair of tags, which stops at `end`. */
  | { kind: 'certain'; end: number }
  /** It reads as a word of the sentence, or it does not. */
  | { kind: 'likely' | 'none' };

/** Whether the tag from `start` to `end` is spoken of rather than used. */
export function mentionAt(text: string, start: number, end: number): Mention {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARS), start);
  const after = text.slice(end, end + CONTEXT_CHARS);
  const isCalledATag = CALLED_A_TAG.test(after);
  if (SENTENCE_START.test(before)) return { kind: isCalledATag && after.startsWith(' ') ? 'likely' : 'none' };
  const restOfPair = REST_OF_PAIR.exec(after)?.[0] ?? '';
  const opensNothing = text[start + 1] !== '/' && CLAUSE_END.test(after);
  if (isCalledATag || restOfPair || opensNothing) return { kind: 'certain', end: end + restOfPair.length };
  const goesOn =
    PUNCTUATION.test(after) || CHINESE_SEQUEL.test(after) || (before.endsWith(' ') && SPACED_WORD.test(after));
  return { kind: goesOn ? 'likely' : 'none' };
}
