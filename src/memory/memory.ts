export const MEMORY_KINDS = ['fact', 'preference', 'event', 'profile', 'relation'] as const;
type MemoryKind = (typeof MEMORY_KINDS)[number];

/** `folded` is a summary of minor memories. */
export const MEMORY_SOURCES = ['extracted', 'told', 'desk', 'imported', 'folded'] as const;
export type MemorySource = (typeof MEMORY_SOURCES)[number];

export const ARCHIVE_REASONS = ['faded', 'forgotten', 'replaced', 'merged', 'folded'] as const;
export type ArchiveReason = (typeof ARCHIVE_REASONS)[number];

/** Whose memories these are. Every scope lies within one chat. */
export interface Scope {
  contactId: string;
  kind: 'chat' | 'speaker' | 'project';
  /** The speaker's id or the project's folder; empty for the chat itself. */
  key: string;
}

/** Times are epoch milliseconds. */
export interface Memory {
  id: number;
  scopeId: number;
  kind: MemoryKind;
  text: string;
  tags: string[];
  /** From 0 to 1. */
  importance: number;
  pinned: boolean;
  source: MemorySource;
  createdAt: number;
  /** When it happened, or is planned to. */
  occurredAt: number;
  /** Its last review, or its creation. */
  reviewedAt: number;
  reviews: number;
  /** Null while it is in use. */
  archivedAt: number | null;
  archiveReason: ArchiveReason | null;
}

/** What it takes to make a memory. */
export type Draft = Pick<Memory, 'text'> &
  Partial<Pick<Memory, 'kind' | 'tags' | 'importance' | 'pinned' | 'occurredAt'>>;

export const MAX_TEXT_CHARS = 500;
export const MAX_TAGS = 6;
export const MAX_TAG_CHARS = 20;

/** Who is talking, and where. It decides which scopes are in reach. */
export interface Viewpoint {
  contactId: string;
  speakerId: string;
  speakerName?: string;
  projectId?: string;
}
