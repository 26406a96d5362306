import { isBlank } from './blank.ts';
import { TIME_STAMP } from './stamp.ts';
import { mentionAt } from './visible-mention.ts';

const REASONING_TAGS = ['think', 'thinking', 'thought', 'reasoning', 'seed:think', 'mm:think'];
const TOOL_TAGS = ['tool_call', 'tool_calls', 'tool_use', 'function_calls', 'minimax:tool_call', 'seed:tool_call'];
const TOOL_PART_TAGS = ['arg_key', 'arg_value'];
const CALL_TAGS = ['function=', 'invoke name='];
const TAGS = [...REASONING_TAGS, ...TOOL_TAGS, ...TOOL_PART_TAGS];

/** The first that matches at a position wins, so code shields what is in it. */
const LANDMARK = [
  /^[ \t>]*(?:[-*+] |\d{1,9}[.)] )?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})/.source,
  /(?<!`)(?<ticks>`{1,2})(?!`)[^\n]{1,500}?(?<!`)\k<ticks>(?!`)/.source,
  `(?<stamp>^(?:${TIME_STAMP.source} *)+)`,
  `<(?<slash>/?)(?<tag>${TAGS.join('|')})(?: [^<>\\n]*)?>`,
  /◁(?<kimiSlash>\/?)think▷/.source,
  /<(?<dsmlSlash>\/?) ?[|｜]{1,2} ?DSML ?[|｜]{1,2} ?(?<dsml>\w+)\b[^<>]*>/.source,
  `<(?<call>${CALL_TAGS.join('|')})[^<>\\n]*>`,
  /<[|｜] ?(?<special>[a-z][\w▁]*) ?[|｜]>/.source,
].join('|');

type Landmark =
  | { kind: 'code' | 'hidden'; until?: string }
  /** The opening tag was part of the prompt, so all that came before was reasoning. */
  | { kind: 'reasoning-end' };

/**
 * What a model wrote for its reader, without reasoning, tool-call markup or echoed time stamps. The text may be unfinished.
 * While it `isGrowing`, whatever follows a doubtful tag is held back, since that tag may yet be closed.
 */
export function visibleText(modelText: string, { isGrowing = false } = {}): string {
  const endOfMention = mentionFinder(modelText, isGrowing);
  const landmarks = new RegExp(LANDMARK, 'gim');
  let visible = '';
  let position = 0;
  let hasReasoningEnded = false;
  for (let match = landmarks.exec(modelText); match; match = landmarks.exec(modelText)) {
    const landmark = classify(match.groups ?? {});
    const mentionEnd = endOfMention(match, landmark);
    if (mentionEnd !== undefined) {
      landmarks.lastIndex = mentionEnd;
      continue;
    }
    visible += modelText.slice(position, match.index);
    position = landmarks.lastIndex;
    if (landmark.kind === 'reasoning-end') {
      if (!hasReasoningEnded) visible = '';
    } else if (landmark.until) {
      // What is never closed runs to the end of the text.
      position = nextMatch(landmark.until, modelText, position)?.end ?? modelText.length;
    }
    if (landmark.kind === 'code') visible += modelText.slice(match.index, position);
    hasReasoningEnded ||= isReasoningTag(match.groups ?? {});
    landmarks.lastIndex = position;
  }
  const text = (visible + withoutUnfinishedMarkup(modelText.slice(position))).replace(/^\s*\n|^ (?=\S)/, '');
  // A stamp right after a tag was not at the start of a line until now.
  const withoutStamp = text.replace(new RegExp(`^${TIME_STAMP.source}\\s*`), '');
  return isBlank(withoutStamp) ? '' : withoutStamp;
}

type Groups = Record<string, string | undefined>;

function isReasoningTag({ tag, kimiSlash }: Groups): boolean {
  return kimiSlash !== undefined || REASONING_TAGS.includes(tag?.toLowerCase() ?? '');
}

function classify(groups: Groups): Landmark {
  const { fence, ticks, slash, tag, kimiSlash, dsmlSlash, dsml, call, special } = groups;
  if (fence) return { kind: 'code', until: `^[ \\t>]*${fence[0]}{${fence.length},}[ \\t]*$` };
  if (ticks) return { kind: 'code' };
  if (slash || kimiSlash || dsmlSlash) return { kind: isReasoningTag(groups) ? 'reasoning-end' : 'hidden' };
  if (tag) return { kind: 'hidden', until: `</${tag}>` };
  if (kimiSlash === '') return { kind: 'hidden', until: '◁/think▷' };
  if (dsml) return { kind: 'hidden', until: `</[ |｜]{1,4}DSML[ |｜]{1,4}${dsml}>` };
  if (call) return { kind: 'hidden', until: /^function/i.test(call) ? '</function>' : '</invoke>' };
  if (special && /^tool.*begin$/.test(special)) {
    return { kind: 'hidden', until: `<[|｜] ?${special.replace(/begin$/, 'end')} ?[|｜]>` };
  }
  return { kind: 'hidden' };
}

interface Span {
  start: number;
  end: number;
}

/** Gives the end of a landmark that is only spoken of, and so is text. */
function mentionFinder(
  text: string,
  isGrowing: boolean,
): (match: RegExpExecArray, landmark: Landmark) => number | undefined {
  // Remembered, or each of many mentions would search the rest of the text.
  const closings = new Map<string, Span | undefined>();
  const isClosed = (pattern: string, from: number): boolean => {
    const known = closings.get(pattern);
    if (!closings.has(pattern) || (known && known.start < from)) closings.set(pattern, nextMatch(pattern, text, from));
    const closing = closings.get(pattern);
    return closing !== undefined && mentionAt(text, closing.start, closing.end).kind !== 'certain';
  };
  return ({ index, 0: markup, groups = {} }, landmark) => {
    if (landmark.kind === 'code' || groups.stamp || groups.dsml || groups.special) return undefined;
    const end = index + markup.length;
    const mention = mentionAt(text, index, end);
    if (mention.kind === 'certain') return mention.end;
    if (mention.kind === 'none') return undefined;
    const until = landmark.kind === 'hidden' ? landmark.until : undefined;
    return until && (isGrowing || isClosed(until.toLowerCase(), end)) ? undefined : end;
  };
}

function nextMatch(pattern: string, text: string, from: number): Span | undefined {
  const closing = new RegExp(pattern, 'gim');
  closing.lastIndex = from;
  const match = closing.exec(text);
  return match ? { start: match.index, end: closing.lastIndex } : undefined;
}

/** Holds back the start of a tag whose end has not arrived. */
function withoutUnfinishedMarkup(tail: string): string {
  const match = /(?<!\w)[<◁]\/?([^<>◁\n]{1,80})$/.exec(tail);
  const name = match?.[1]?.toLowerCase() ?? '';
  const isTag =
    [...TAGS, ...CALL_TAGS].some((tag) => tag.startsWith(name)) || CALL_TAGS.some((tag) => name.startsWith(tag));
  return match && (isTag || /^ ?[|｜](?:\S|$)/.test(name)) ? tail.slice(0, match.index) : tail;
}
