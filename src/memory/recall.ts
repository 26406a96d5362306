import { setImmediate } from 'node:timers/promises';
import { type Clock, sleep } from '../base/clock.ts';
import type { Store } from '../store/store.ts';
import { fillIndex, indexed } from './indexing.ts';
import type { Meanings } from './meanings.ts';
import type { Change, Memories, StoredMemory } from './memories.ts';
import type { Viewpoint } from './memory.ts';
import { type Match, rank, worthShowing } from './ranking.ts';
import { RecallIndex, type RecallMatch } from './recall-index.ts';
import type { StoredScope } from './scopes.ts';

const MAX_MATCHES = 12;
/** Messages wait until an index has had this long, enough for a full scope, and then search the part that is there. */
const MESSAGE_WAIT_MS = 300;
/** From this importance on, a memory goes with every message, as a pinned one does. */
export const ALWAYS_FROM = 0.9;
const MAX_ALWAYS = 12;
const WARM_UP_QUERY = '我喜欢吃什么？What do I like to eat?';

export interface RecallParts {
  store: Store;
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
  /** Undefined once it is built. */
  build: { done: Promise<void>; startedAt: number } | undefined;
  /** Its pinned and vital memories, until one of the scope changes. */
  always?: StoredMemory[];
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
  search(viewpoint: Viewpoint, text: string): Promise<Match<StoredMemory>[]> {
    return this.#search(this.#parts.memories.scopes.inReach(viewpoint), text);
  }

  /** What the model is given with a message. */
  async forMessage(viewpoint: Viewpoint, text: string): Promise<Recalled> {
    const { scopes } = this.#parts.memories;
    const matches = worthShowing(await this.#search(scopes.inReach(viewpoint), text, MESSAGE_WAIT_MS));
    const inReach = scopes.inReach(viewpoint);
    const always = inReach
      .flatMap(({ id }) => this.#alwaysOf(id))
      .sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.importance - a.importance)
      .slice(0, MAX_ALWAYS);
    const found = matches.map(({ memory }) => memory);
    return {
      profile: inReach.find(({ kind }) => kind === 'speaker')?.profile ?? '',
      shown: [...found, ...always.filter(({ id }) => !found.some((memory) => memory.id === id))],
      hits: hitsOf(matches),
    };
  }

  /** Builds the indexes that a search from there will need, and loads the dictionary that splits Chinese. */
  async prepare(viewpoint: Viewpoint): Promise<void> {
    const ids = this.#parts.memories.scopes.inReach(viewpoint).map(({ id }) => id);
    await this.#whenBuilt(ids);
    for (const id of ids) this.#indexOf(id).index.search(WARM_UP_QUERY, MAX_MATCHES);
  }

  [Symbol.dispose](): void {
    this.#following[Symbol.dispose]();
  }

  async #search(scopes: StoredScope[], text: string, waitMs?: number): Promise<Match<StoredMemory>[]> {
    const { memories, meanings, clock } = this.#parts;
    const ids = scopes.map(({ id }) => id);
    if (ids.length === 0) return [];
    const [byMeaning = []] = await Promise.all([meanings?.search(ids, text), this.#whenBuilt(ids, waitMs)]);
    const now = clock.now();
    const byWords = ids.flatMap((id) => this.#indexOf(id).index.search(text, MAX_MATCHES, now));
    const ownId = scopes.find(({ kind }) => kind === 'speaker')?.id;
    const matches = combine([...byWords, ...byMeaning]).flatMap(({ id, ...evidence }) => {
      const memory = memories.findActive(id);
      return memory ? [{ ...evidence, memory, own: memory.scopeId === ownId }] : [];
    });
    return rank(matches, now).slice(0, MAX_MATCHES);
  }

  #alwaysOf(scopeId: number): StoredMemory[] {
    const { memories } = this.#parts;
    const heaviest = 'ORDER BY importance DESC, id DESC LIMIT ?';
    return (this.#indexOf(scopeId).always ??= [
      ...memories.active(scopeId, `AND pinned = 1 ${heaviest}`, MAX_ALWAYS),
      ...memories.active(scopeId, `AND pinned = 0 AND importance >= ? ${heaviest}`, ALWAYS_FROM, MAX_ALWAYS),
    ]);
  }

  /** With `waitMs`, also once a build has gone on for that long. */
  async #whenBuilt(scopeIds: number[], waitMs?: number): Promise<unknown> {
    const { clock } = this.#parts;
    const builds = scopeIds.flatMap((id) => this.#indexOf(id).build ?? []);
    const built = Promise.all(builds.map(({ done }) => done));
    if (waitMs === undefined || builds.length === 0) return built;
    const leftMs = waitMs - Math.min(...builds.map(({ startedAt }) => Math.abs(clock.now() - startedAt)));
    const over = new AbortController();
    return Promise.race([built, sleep(clock, Math.max(0, leftMs), over.signal)]).finally(() => over.abort('done'));
  }

  #indexOf(scopeId: number): ScopeIndex {
    const known = this.#indexes.get(scopeId);
    if (known) return known;
    const index = new RecallIndex();
    // The first message has enough to do in its own stretch.
    const done = setImmediate()
      .then(() => fillIndex(index, this.#parts, scopeId))
      .then(() => void (created.build = undefined));
    // Whoever waits for it hears of a failure, but nobody may.
    done.catch(() => undefined);
    const created: ScopeIndex = { index, build: { done, startedAt: this.#parts.clock.now() } };
    this.#indexes.set(scopeId, created);
    return created;
  }

  #follow({ kind, memory }: Change): void {
    const scope = this.#indexes.get(memory.scopeId);
    if (!scope) return;
    scope.always = undefined;
    if (kind === 'content') scope.index.add(indexed(memory));
    if (kind === 'removed') scope.index.remove(memory.id);
  }
}

export function hitsOf(matches: Match<StoredMemory>[]): StoredMemory[] {
  return matches.filter(({ firm }) => firm).map(({ memory }) => memory);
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
