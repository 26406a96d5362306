import * as z from 'zod';
import { SECOND_MS } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import { dateIn } from './dates.ts';
import { cleanTags, type NewMemory, oneLine, refusalOf } from './facts.ts';
import { ARCHIVE_REASONS, MEMORY_KINDS, MEMORY_SOURCES, type Scope } from './memory.ts';

export const EXPORT_FORMAT = 'wechat-bridge-memories';
/** Some 150,000 memories. */
export const MAX_FILE_CHARS = 64 * 2 ** 20;
const MAX_MEMORIES = 500_000;
const MAX_SCOPES = 10_000;
/** Bounds the nesting before the file is parsed. A memory opens three at most. */
const MAX_BRACKETS = 4 * MAX_MEMORIES;
const TOO_MANY = 'The file holds over 500,000 memories or 10,000 scopes, or as much other data. Split it up.';
/** No memory was made in 1970, so one that says so counts in seconds. */
const SECONDS_BELOW = 1e10;

/** A file that went through a spreadsheet or a script may have its numbers, dates and switches in quotes. */
const quoted = <T>(schema: z.ZodType<T>, read: (text: string) => unknown): z.ZodType<T> =>
  z.preprocess(
    (value) => (typeof value === 'string' && value.trim() ? read(value.normalize('NFKC').trim()) : value),
    schema,
  );
/** Within the years that have four digits. */
const moment = z.number().min(-3e13).max(2.5e14).transform(Math.round);
const time = quoted(moment, readTime).optional().catch(undefined);
const count = quoted(z.int().min(0), Number).optional().catch(undefined);
const name = z.string().catch('');

/** Ours and LingShu's, which differ in two names. A field that makes no sense falls back to its default. */
const itemSchema = z.object({
  text: name,
  kind: quoted(z.enum(MEMORY_KINDS), (text) => text.toLowerCase()).catch('fact'),
  tags: quoted(z.array(name), (text) => text.split(/[,;、]/)).catch([]),
  importance: quoted(z.number().min(0).max(1), Number).catch(0.5),
  pinned: z.coerce.string().pipe(z.stringbool()).catch(false),
  source: z.enum(MEMORY_SOURCES).catch('imported'),
  createdAt: time,
  occurredAt: time,
  reviewedAt: time,
  lastAccessAt: time,
  reviews: count,
  accessCount: count,
  // The archive lists nothing from before 1970.
  archivedAt: time.transform((at) => at && Math.max(0, at)),
  archiveReason: z.enum(ARCHIVE_REASONS).catch('faded'),
  memberName: name,
});

// A bad item is left out and counted. It does not refuse the file.
const items = z.custom<unknown[]>(Array.isArray, 'expected a list');
const exportSchema = z.object({
  scopes: z.array(
    z.object({
      contactId: z.string().min(1),
      kind: z.enum(['chat', 'speaker', 'project']),
      key: z.string(),
      name,
      profile: name,
      memories: items,
    }),
  ),
});
const lingShuArchiveSchema = z.object({ talker: z.string(), items });
const lingShuSchema = z.object({
  talker: z.string(),
  chat: items.default([]),
  members: z.record(z.string(), z.object({ name, profile: name, memories: items.default([]) })).default({}),
});

export interface FileScope extends Pick<Scope, 'kind' | 'key'> {
  /** LingShu knows a chat only by the service's id for it. */
  chat: { contactId: string } | { talker: string };
  name: string;
  profile: string;
  /** As they stand in the file; `readItem` checks one. */
  memories: unknown[];
  isArchive?: boolean;
}

export type FileMemory = NewMemory & { memberName: string };

/** `Date.parse` takes a day without a time as midnight in UTC, which is the day before in the Americas. */
function readTime(text: string): number | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return dateIn(text);
  return /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number(text);
}

export function readMemoryFile(json: string): FileScope[] {
  if (json.split(/[[{]/, MAX_BRACKETS).length === MAX_BRACKETS) throw new Error(TOO_MANY);
  const scopes = scopesIn(parseJson(json));
  if (scopes.length > MAX_SCOPES || scopes.reduce((sum, { memories }) => sum + memories.length, 0) > MAX_MEMORIES) {
    throw new Error(TOO_MANY);
  }
  return scopes;
}

/** Undefined for what is empty, too long, secret, or no memory at all. */
export function readItem(raw: unknown, isArchive: boolean, now: number): FileMemory | undefined {
  const { data } = itemSchema.safeParse(raw);
  if (!data) return undefined;
  const { lastAccessAt, accessCount, ...item } = data;
  const unitMs = item.createdAt && item.createdAt < SECONDS_BELOW ? SECOND_MS : 1;
  const inMs = (at: number | undefined): number | undefined =>
    at !== undefined && Math.abs(at) < SECONDS_BELOW ? at * unitMs : at;
  const createdAt = inMs(item.createdAt) || now;
  const archivedAt = inMs(item.archivedAt) ?? (isArchive ? now : null);
  const memory = {
    ...item,
    text: oneLine(item.text),
    tags: cleanTags(item.tags),
    createdAt,
    occurredAt: inMs(item.occurredAt) || createdAt,
    reviewedAt: inMs(item.reviewedAt ?? lastAccessAt) ?? createdAt,
    reviews: item.reviews ?? accessCount ?? 0,
    archivedAt,
    archiveReason: archivedAt === null ? null : item.archiveReason,
  };
  return refusalOf(memory) ? undefined : memory;
}

function scopesIn(data: unknown): FileScope[] {
  const top = z.record(z.string(), z.unknown()).catch({}).parse(data);
  if (top.format === EXPORT_FORMAT) {
    return checked(exportSchema, top).scopes.map(({ contactId, ...scope }) => ({ ...scope, chat: { contactId } }));
  }
  if (!('talker' in top)) throw new Error('This is neither an export of memories nor a memory file of LingShu.');

  const ofChat = { kind: 'chat', key: '', name: '', profile: '' } as const;
  if ('items' in top) {
    const { talker, items: memories } = checked(lingShuArchiveSchema, top);
    return [{ ...ofChat, chat: { talker }, memories, isArchive: true }];
  }
  const { talker, chat: memories, members } = checked(lingShuSchema, top);
  const chat = { talker };
  return [
    { ...ofChat, chat, memories },
    ...Object.entries(members).map(([key, member]) => ({ ...member, chat, kind: 'speaker' as const, key })),
  ];
}

function checked<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message } = { path: [], message: '' }] = result.error.issues;
  throw new Error(`The file has a fault at ${z.core.toDotPath(path)}: ${message}. Nothing was imported.`);
}

function parseJson(json: string): unknown {
  try {
    // Trimming also drops a byte order mark.
    return JSON.parse(json.trim());
  } catch (error) {
    throw new Error(`The file is not valid JSON (${oneLine(describeError(error))}). Export it again, or correct it.`);
  }
}
