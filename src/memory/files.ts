import { z } from 'zod';
import { describeError } from '../base/errors.ts';
import { cleanTags, type NewMemory, oneLine } from './facts.ts';
import { ARCHIVE_REASONS, MEMORY_KINDS, MEMORY_SOURCES, type Scope } from './memory.ts';

export const EXPORT_FORMAT = 'wechat-bridge-memories';
/** Some 150,000 memories. */
const MAX_FILE_CHARS = 64 * 2 ** 20;

/** A file that went through a spreadsheet or a script may have its numbers in quotes. */
const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((value) => (typeof value === 'string' && value.trim() ? Number(value) : value), schema);
/** Within the years that have four digits. */
const time = numeric(z.number().min(-3e13).max(2.5e14)).transform(Math.round).optional().catch(undefined);
const count = numeric(z.int().min(0)).optional().catch(undefined);
const name = z.string().catch('');

/** Ours and LingShu's, which differ in two names. A field that makes no sense falls back to its default. */
const itemSchema = z
  .object({
    text: name,
    kind: z.enum(MEMORY_KINDS).catch('fact'),
    tags: z.array(z.string()).catch([]),
    importance: numeric(z.number().min(0).max(1)).catch(0.5),
    pinned: z.boolean().catch(false),
    source: z.enum(MEMORY_SOURCES).catch('imported'),
    createdAt: time,
    occurredAt: time,
    reviewedAt: time,
    lastAccessAt: time,
    reviews: count,
    accessCount: count,
    archivedAt: time,
    archiveReason: z.enum(ARCHIVE_REASONS).catch('faded'),
    memberName: name,
  })
  .optional()
  .catch(undefined);

// Items are checked later, a slice at a time.
const items = z.custom<unknown[]>(Array.isArray);
const exportSchema = z.object({
  format: z.literal(EXPORT_FORMAT),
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
  memories: unknown[];
  isArchive?: boolean;
}

export function readMemoryFile(json: string): FileScope[] {
  if (json.length > MAX_FILE_CHARS) throw new Error('The file is over 64 MB. Split it and import the parts.');
  const data = parseJson(json);
  const ours = exportSchema.safeParse(data).data;
  if (ours) return ours.scopes.map(({ contactId, ...scope }) => ({ ...scope, chat: { contactId } }));

  const ofChat = { kind: 'chat', key: '', name: '', profile: '' } as const;
  const archive = lingShuArchiveSchema.safeParse(data).data;
  if (archive) return [{ ...ofChat, chat: { talker: archive.talker }, memories: archive.items, isArchive: true }];

  const lingShu = lingShuSchema.safeParse(data).data;
  if (!lingShu) throw new Error('This is neither an export of memories nor a memory file of LingShu.');
  const chat = { talker: lingShu.talker };
  return [
    { ...ofChat, chat, memories: lingShu.chat },
    ...Object.entries(lingShu.members).map(([key, member]) => ({ ...member, chat, kind: 'speaker' as const, key })),
  ];
}

export function readItem(
  raw: unknown,
  isArchive: boolean,
  now: number,
): (NewMemory & { memberName: string }) | undefined {
  const item = itemSchema.parse(raw);
  if (!item) return undefined;
  const createdAt = item.createdAt || now;
  const archivedAt = item.archivedAt ?? (isArchive ? now : null);
  return {
    ...item,
    text: oneLine(item.text),
    tags: cleanTags(item.tags),
    createdAt,
    occurredAt: item.occurredAt || createdAt,
    reviewedAt: item.reviewedAt ?? item.lastAccessAt ?? createdAt,
    reviews: item.reviews ?? item.accessCount ?? 0,
    archivedAt,
    archiveReason: archivedAt === null ? null : item.archiveReason,
  };
}

function parseJson(json: string): unknown {
  try {
    // Trimming also drops a byte order mark.
    return JSON.parse(json.trim());
  } catch (error) {
    throw new Error(`The file is not valid JSON (${describeError(error)}).`);
  }
}
