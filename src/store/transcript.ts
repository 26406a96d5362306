/** A session's history as it is stored. Its wire form is made anew for each request. */
export type Entry = UserEntry | AssistantEntry | ToolStartEntry | ToolResultEntry | SummaryEntry;

export interface UserEntry {
  type: 'user';
  at: number;
  /** Tells a resumed turn that this message is in the transcript already. */
  inboxId: number;
  /** The sender's own words. */
  text: string;
  quote?: string;
  /** Who spoke, in a group. */
  speaker?: string;
  files?: StoredFile[];
  /** What could not be received, in words for the user. */
  problems?: string[];
  /** What the bridge adds for the model, such as recalled memories. Stored, so that later requests share a prefix. */
  context?: string;
}

export interface StoredFile {
  kind: 'image' | 'voice' | 'video' | 'file';
  path: string;
  /** What the model is told in place of `path`, which would show a guest where the owner's data lives. */
  shownAs?: string;
  /** A picture in words, for models without vision. */
  description?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text, as the model wrote it. */
  arguments: string;
  opaque?: Record<string, unknown>;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface AssistantEntry {
  type: 'assistant';
  at: number;
  text: string;
  toolCalls: ToolCall[];
  /** Who answered, as `provider/model` or an external agent's name. */
  model: string;
  usage?: Usage;
  /** It ran into the model's limit on output. */
  truncated?: boolean;
  /** Fields that this provider wants back, such as `reasoning_content`. */
  opaque?: Record<string, unknown>;
}

/** Synced before a step with side effects: one without a result after it was cut off by a crash. */
interface ToolStartEntry {
  type: 'tool-start';
  at: number;
  callId: string;
}

export interface ToolResultEntry {
  type: 'tool-result';
  at: number;
  callId: string;
  text: string;
  failed?: boolean;
}

/** Stands for every entry that starts before the position `keepFrom`. */
export interface SummaryEntry {
  type: 'summary';
  at: number;
  text: string;
  keepFrom: number;
}

export interface Positioned<E extends Entry = Entry> {
  /** The entry's byte offset in its file. */
  position: number;
  entry: E;
}

/** An open session: the part of its history that a model still sees, and the way to add to it. */
export interface Transcript {
  readonly summary: SummaryEntry | undefined;
  /** Oldest first, from the summary's `keepFrom` on, summaries left out. */
  readonly recent: readonly Positioned<Exclude<Entry, SummaryEntry>>[];
  /** On return the entry outlives this process; after `synced` it outlives a power cut too. */
  append(entry: Entry): void;
  /** Takes back a turn that belongs in another session, or was set aside. */
  discardFrom(position: number): void;
  synced(): Promise<void>;
  close(): Promise<void>;
}

export interface Transcripts {
  /** Reads back from the end only as far as the last summary keeps. The caller opens a session once at a time. */
  open(sessionId: string): Promise<Transcript>;
  /** Newest first, from before `position` or from the end, reading no more than the caller takes. */
  backwards(sessionId: string, position?: number): AsyncIterable<Positioned>;
  /** Offers every entry, newest first, and writes what `change` returns in its place. It must be no longer. */
  shorten(sessionId: string, change: (entry: Entry) => Entry | undefined): Promise<void>;
  delete(sessionId: string): Promise<void>;
}
