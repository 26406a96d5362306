import type { Draft, Memory, Scope } from '../../memory/memory.ts';

export interface ScopeView extends Scope {
  id: number;
  /** The speaker's or the project's name; empty for the chat itself. */
  name: string;
  /** The chat's name, which an imported chat has even before it is a contact. */
  chatName: string;
  /** A speaker's; empty before their tenth memory. */
  profile: string;
  active: number;
  archived: number;
}

export interface MemoryView extends Memory {
  /** Its retention now, from 0 to 1. */
  strength: number;
  /** Undefined when it never fades. */
  fadesAt: number | undefined;
}

export interface ImportResult {
  added: number;
  /** Already there. */
  known: number;
  /** Empty, too long, or holding a secret. */
  refused: number;
}

/** Views reload on the topic `memories`. */
export interface MemoryApi {
  scopes(): Promise<ScopeView[]>;
  /** Pinned first, then the newest. */
  list(query: { scopeId: number; archived?: boolean; limit: number }): Promise<MemoryView[]>;
  /** What the model would be given for this message, in its order. It is no review. The speaker defaults to the chat's. */
  search(query: { contactId: string; text: string; speakerId?: string; projectId?: string }): Promise<MemoryView[]>;
  /** What would be archived within this time, soonest first. */
  fading(query: { withinMs: number; limit: number }): Promise<MemoryView[]>;
  /** A restated fact is merged into the one that is there. Throws on a secret. */
  add(scope: Scope, draft: Draft): Promise<MemoryView>;
  edit(id: number, changes: Partial<Draft>): Promise<void>;
  /** Into the archive. */
  forget(id: number): Promise<void>;
  restore(id: number): Promise<void>;
  /** For good: the store's files and the chat's transcripts are rewritten without it. */
  delete(id: number): Promise<void>;
  /** Archives the whole scope, and returns how many that was. */
  clear(scopeId: number): Promise<number>;
  /** Returns how many were merged away. */
  mergeDuplicates(scopeId: number): Promise<number>;
  /** Asks the model, and returns the speaker's new profile. */
  rebuildProfile(scopeId: number): Promise<string>;
  /** Every scope with its archive, as JSON text. */
  export(): Promise<string>;
  /** Takes an export or a LingShu memory file. With `contactId`, all of it goes to that chat instead of its own. */
  import(json: string, contactId?: string): Promise<ImportResult>;
}
