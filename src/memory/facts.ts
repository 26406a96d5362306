import { createHash } from 'node:crypto';
import { containsSecret } from '../text/redact.ts';
import { dayOf, withAbsoluteDates } from './dates.ts';
import { isPermanent } from './forgetting.ts';
import { type Draft, MAX_TAG_CHARS, MAX_TAGS, MAX_TEXT_CHARS, type Memory, type MemorySource } from './memory.ts';

const DEFAULT_IMPORTANCE = 0.7;

/** What a restatement may add or drop: the speaker as subject, articles and emphasis. */
const SUBJECT = /^(?:我(?!们)的?|用户的?|本人|(?:the user|user|i)(?:['’]m| am| is)?\b|my\b)/;
const FILLERS =
  /其实|真的|非常|特别|很|[了啊呀哦啦呢]+(?=\p{P}|$)|\b(?:an?(?= \p{L}{3})|the(?= )|really|very|actually)\b/gu;
/** Marks stay where they carry meaning: 1.5, C#, -3. */
const SEPARATORS = /[\s\p{Cf}"'“”‘’「」!?。、;]|[.,:](?!\d)|(?<!\d)[.,:]/gu;
const NEGATION = /[不没无未别非]|\b(?:not|no|never|cannot|without)\b|n['’]t\b/g;

export type NewMemory = Omit<Memory, 'id' | 'scopeId'>;
export type Refusal = 'empty' | 'too-long' | 'secret';

/** For the desk and the model. */
export const REFUSALS: Record<Refusal, string> = {
  empty: 'A memory needs some text.',
  'too-long': `A memory holds at most ${MAX_TEXT_CHARS} characters. Split it into several.`,
  secret: 'That looks like a password or a key, and those are never stored. Leave it out.',
};

export function refusalOf({ text, tags = [] }: Draft): Refusal | undefined {
  if (!text.trim()) return 'empty';
  if (text.trim().length > MAX_TEXT_CHARS) return 'too-long';
  return [text, ...tags].some((part) => containsSecret(part) || part.includes('[redacted]')) ? 'secret' : undefined;
}

/** A memory of what was said at `saidAt`. */
export function fromDraft(draft: Draft, source: MemorySource, saidAt: number): NewMemory {
  const said = oneLine(draft.text);
  const { text, date } = withAbsoluteDates(said, saidAt);
  return {
    kind: draft.kind ?? 'fact',
    // Over the limit, it could be neither edited nor imported again.
    text: text.length > MAX_TEXT_CHARS ? said : text,
    tags: cleanTags(draft.tags ?? []),
    importance: Math.min(1, Math.max(0, draft.importance ?? DEFAULT_IMPORTANCE)),
    pinned: draft.pinned ?? false,
    source,
    createdAt: saidAt,
    occurredAt: draft.occurredAt ?? date ?? saidAt,
    reviewedAt: saidAt,
    reviews: 0,
    archivedAt: null,
    archiveReason: null,
  };
}

/** One line each, so that no memory can pose as another in a list. */
export function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();
}

export function cleanTags(tags: string[]): string[] {
  const cleaned = tags.map((tag) => oneLine(tag).slice(0, MAX_TAG_CHARS).toWellFormed());
  return [...new Set(cleaned.filter(Boolean))].slice(0, MAX_TAGS);
}

/** The words that make the fact, in their order. Similar is not enough: one character can turn a fact around. */
export function gist(text: string): string {
  return essence(text).replace(SEPARATORS, '') || plainOf(text);
}

function plainOf(text: string): string {
  return text.normalize('NFKC').toLowerCase().trim();
}

function essence(text: string): string {
  return plainOf(text).replace(SUBJECT, '').replace(FILLERS, '');
}

/** Equal for restatements. The same event on another day is another event. */
export function fingerprint({ text, kind, occurredAt }: NewMemory): string {
  const fact = gist(text);
  const day = kind === 'event' && !text.includes(dayOf(occurredAt)) ? dayOf(occurredAt) : '';
  return createHash('sha256').update(`${fact} ${day}`).digest('base64').slice(0, 16);
}

/**
 * Checks a model's claim that two memories say the same: their negations and numbers must agree. Where either is one
 * that never fades, a double is better than a lost allergy, so no word may stand in the place of another.
 */
export function mayBeSameFact(a: NewMemory, b: NewMemory): boolean {
  const isVital = isPermanent(a) || isPermanent(b);
  return outlineOf(a.text) === outlineOf(b.text) && !(isVital && swapsWords(unitsOf(a.text), unitsOf(b.text)));
}

function outlineOf(text: string): string {
  const plain = essence(text);
  return `${plain.match(NEGATION)?.length} ${plain.match(/\d+/g)?.sort().join()}`;
}

function unitsOf(text: string): string[] {
  return essence(text).match(/\p{Lo}|[\p{Ll}\d]+/gu) ?? [];
}

/** Whether the two differ by one stretch that has nothing in common, as 对芒果过敏 and 对花生过敏 do. */
function swapsWords(a: string[], b: string[]): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  const rest = b.slice(start, b.length - end);
  return start + end < shorter && !a.slice(start, a.length - end).some((unit) => rest.includes(unit));
}

/** As a model reads it. */
export function datedLine({ id, occurredAt, text }: Memory): string {
  return `#${id} [${dayOf(occurredAt)}] ${text}`;
}
