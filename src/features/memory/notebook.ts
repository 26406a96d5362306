import { fromDraft, gist, type Refusal, refusalOf } from '../../memory/facts.ts';
import { VITAL_FROM } from '../../memory/forgetting.ts';
import { type Draft, MAX_TEXT_CHARS, type Memory, type Scope, type Viewpoint } from '../../memory/memory.ts';
import { ALWAYS_FROM, hitsOf } from '../../memory/recall.ts';
import type { MemoryParts } from './parts.ts';

const MAX_LISTED = 20;
/** Dinner plans share no word with an allergy, so it must be known unasked. */
const HEALTH_RISK = /过敏|忌口|allerg/i;

export type Remembering = { kind: 'kept'; memory: Memory } | { kind: 'refused'; why: Refusal };
export type Lookup = { kind: 'one'; memory: Memory } | { kind: 'unsure'; candidates: Memory[] };

/** What a speaker can do with the memories in their reach, by a command or through the model. */
export class Notebook {
  readonly #parts: MemoryParts;
  readonly #viewpoint: Viewpoint;

  constructor(parts: MemoryParts, viewpoint: Viewpoint) {
    this.#parts = parts;
    this.#viewpoint = viewpoint;
  }

  /** Unless it is given an importance, what someone asks to be remembered never fades. */
  remember(draft: Draft, scope: Scope['kind'] = 'speaker', replacesId?: number): Remembering {
    const { store, memories, clock } = this.#parts;
    const why = refusalOf(draft);
    if (why) return { kind: 'refused', why };
    const importance = draft.importance ?? (HEALTH_RISK.test(draft.text) ? ALWAYS_FROM : VITAL_FROM);
    const outdated = replacesId === undefined ? undefined : this.#inReach(replacesId);
    const fact = fromDraft({ ...draft, importance, pinned: outdated?.pinned }, 'told', clock.now());
    return store.commit(() => {
      const memory = memories.keep(memories.scopes.ensureFor(this.#viewpoint, scope), fact);
      if (outdated && outdated.id !== memory.id) memories.archive([outdated], 'replaced');
      return { kind: 'kept', memory };
    });
  }

  /** Real hits count as a review. */
  async recall(query: string): Promise<Memory[]> {
    const matches = await this.#parts.recall.search(this.#viewpoint, query);
    this.#parts.memories.review(hitsOf(matches));
    return matches.map(({ memory }) => memory);
  }

  /** Pinned first, then the newest. */
  list(): { total: number; first: Memory[] } {
    const { memories } = this.#parts;
    const ids = memories.scopes.inReach(this.#viewpoint).map(({ id }) => id);
    return {
      total: ids.reduce((sum, id) => sum + memories.count(id), 0),
      first: ids
        .flatMap((id) => memories.pinnedThenNewest(id, MAX_LISTED))
        .sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.id - a.id)
        .slice(0, MAX_LISTED),
    };
  }

  /** Archives the one memory that `#12` or the words name. A mere likeness forgets nothing. */
  async forget(words: string): Promise<Lookup> {
    const lookup = await this.#lookUp(words);
    if (lookup.kind === 'one') this.#parts.memories.archive([lookup.memory], 'forgotten');
    return lookup;
  }

  async #lookUp(words: string): Promise<Lookup> {
    const id = /^#(\d{1,15})$/.exec(words.normalize('NFKC').trim())?.[1];
    if (id !== undefined) {
      const memory = this.#inReach(Number(id));
      return memory ? { kind: 'one', memory } : { kind: 'unsure', candidates: [] };
    }
    if (words.length > MAX_TEXT_CHARS) return { kind: 'unsure', candidates: [] };
    const wanted = gist(words);
    const found = (await this.#parts.recall.search(this.#viewpoint, words)).map(({ memory }) => memory);
    const exact = found.filter(({ text }) => gist(text) === wanted);
    const named = exact.length > 0 ? exact : found.filter(({ text }) => gist(text).includes(wanted));
    if (named[0] && named.length === 1) return { kind: 'one', memory: named[0] };
    return { kind: 'unsure', candidates: named.length > 0 ? named : found };
  }

  #inReach(id: number): Memory | undefined {
    const { memories } = this.#parts;
    const memory = memories.findActive(id);
    return memories.scopes.inReach(this.#viewpoint).some((scope) => scope.id === memory?.scopeId) ? memory : undefined;
  }
}
