import { type Clock, sleep } from '../base/clock.ts';
import type { Meanings } from './meanings.ts';
import type { Change, Memories, StoredMemory } from './memories.ts';
import type { Memory, Viewpoint } from './memory.ts';
import { type Match, rank, worthShowing } from './ranking.ts';
import { type IndexedMemory, RecallIndex, type RecallMatch } from './recall-index.ts';

const MAX_MATCHES = 12;
/** A message waits this long for an index that is being built, and then searches the part that is there. */
const MESSAGE_WAIT_MS = 1000;
/** From this importance on, a memory goes with every message, as a pinned one does. */
export const ALWAYS_FROM = 0.9;
const MAX_ALWAYS = 12;

export interface RecallParts {
  memories: Memories;
  clock: Clock;
  closing: AbortSignal;
  meanings?: Meanings;
}

export interface Recalled {
  profile: string;
  /** Matches first, then pinned and vital facts. */
  shown: StoredMemory[];
  /** Those for which this is a review. */
  hits: StoredMemory[];
}

interface ScopeIndex {
  index: RecallIndex;
  built: Promise<void>;
}

/** Finds memories. It changes nothing: the caller decides what counts as a review. */
export class Recall {
  readonly #parts: RecallParts;
  readonly #indexes = new Map<number, ScopeIndex>();
  readonly #following: Disposable;

  constructor(parts: RecallParts) {
    this.#parts = parts;
    this.#following = parts.memories.onChange((change) => this.#follow(change));
  }

  /** The best matches first. */
  async search(viewpoint: Viewpoint, text: string, waitMs?: number): Promise<Match<StoredMemory>[]> {
    const { memories, meanings, clock } = this.#parts;
    const scopes = memories.scopes.inReach(viewpoint);
    const ids = scopes.map(({ id }) => id);
    if (ids.length === 0) return [];
    const [byMeaning = []] = await Promise.all([meanings?.search(ids, text), this.#whenBuilt(ids, waitMs)]);
    const now = clock.now();
    const byWords = ids.flatMap((id) => this.#indexOf(id).index.search(text, MAX_MATCHES, now));
    const ownId = scopes.find(({ kind }) => kind === 'speaker')?.id;
    const matches = combine([...byWords, ...byMeaning]).flatMap(({ id, ...evidence }) => {
      const memory = memories.findActive(Number(id));
      return memory ? [{ ...evidence, memory, own: memory.scopeId === ownId }] : [];
    });
    return rank(matches, now).slice(0, MAX_MATCHES);
  }

  /** Builds the indexes that a search from there will need. */
  async prepare(viewpoint: Viewpoint): Promise<void> {
    const scopes = this.#parts.memories.scopes.inReach(viewpoint);
    await Promise.all(scopes.map(({ id }) => this.#indexOf(id).built));
  }

  /** What the model is given with a message. */
  async forMessage(viewpoint: Viewpoint, text: string): Promise<Recalled> {
    const { memories } = this.#parts;
    const matches = worthShowing(await this.search(viewpoint, text, MESSAGE_WAIT_MS));
    const scopes = memories.scopes.inReach(viewpoint);
    const heaviest = 'ORDER BY importance DESC, id DESC LIMIT ?';
    const always = [
      ...scopes.flatMap(({ id }) => memories.active(id, `AND pinned = 1 ${heaviest}`, MAX_ALWAYS)),
      ...scopes
        .flatMap(({ id }) =>
          memories.active(id, `AND pinned = 0 AND importance >= ? ${heaviest}`, ALWAYS_FROM, MAX_ALWAYS),
        )
        .sort((a, b) => b.importance - a.importance),
    ].slice(0, MAX_ALWAYS);
    const found = matches.map(({ memory }) => memory);
    return {
      profile: scopes.find(({ kind }) => kind === 'speaker')?.profile ?? '',
      shown: [...found, ...always.filter(({ id }) => !found.some((memory) => memory.id === id))],
      hits: hitsOf(matches),
    };
  }

  [Symbol.dispose](): void {
    this.#following[Symbol.dispose]();
  }

  async #whenBuilt(scopeIds: number[], waitMs: number | undefined): Promise<unknown> {
    const built = Promise.all(scopeIds.map((id) => this.#indexOf(id).built));
    if (waitMs === undefined) return built;
    const done = new AbortController();
    return Promise.race([built, sleep(this.#parts.clock, waitMs, done.signal)]).finally(() => done.abort('done'));
  }

  #indexOf(scopeId: number): ScopeIndex {
    const known = this.#indexes.get(scopeId);
    if (known) return known;
    const index = new RecallIndex();
    const created = { index, built: this.#fill(index, scopeId) };
    this.#indexes.set(scopeId, created);
    return created;
  }

  async #fill(index: RecallIndex, scopeId: number): Promise<void> {
    const { memories, closing } = this.#parts;
    for await (const slice of memories.slicesOf(scopeId, closing))
      for (const memory of slice) index.add(indexed(memory));
  }

  #follow({ kind, memory }: Change): void {
    const index = this.#indexes.get(memory.scopeId)?.index;
    if (kind === 'content') index?.add(indexed(memory));
    if (kind === 'removed') index?.remove(String(memory.id));
  }
}

export function hitsOf(matches: Match<StoredMemory>[]): StoredMemory[] {
  return matches.filter(({ firm }) => firm).map(({ memory }) => memory);
}

function indexed({ id, text, tags, occurredAt }: Memory): IndexedMemory {
  return { id: String(id), text: [text, ...tags].join(' '), at: occurredAt };
}

/** A memory that is found both by words and by meaning outranks one found by either. */
function combine(matches: RecallMatch[]): RecallMatch[] {
  return [...Map.groupBy(matches, ({ id }) => id)].map(([id, each]) => ({
    id,
    relevance: 1 - each.reduce((doubt, { relevance }) => doubt * (1 - relevance), 1),
    hit: each.some(({ hit }) => hit),
    firm: each.some(({ firm }) => firm),
  }));
}
