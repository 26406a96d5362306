import { type Embeddings, similarity } from '../models/embeddings.ts';
import type { Store } from '../store/store.ts';
import type { Memories } from './memories.ts';
import type { RecallMatch } from './recall-index.ts';
import { SLICE_ROWS, slices } from './slices.ts';

/** Comparing costs a millisecond for each thousand vectors, so only a scope's newest are matched by meaning. */
const MAX_VECTORS = 2000;
const MAX_MATCHES = 8;
/** Models differ widely in the cosine of unrelated texts, so nearness counts from that of this sentence. */
const BASELINE = '用户随口说过的一件小事。Something the user once mentioned in passing.';
/** The share of the gap between the baseline and a perfect match that makes a hit, and a firm one. */
const HIT_FROM = 0.3;
const FIRM_FROM = 0.5;
/** A perfect match counts as much as holding every word of the query. */
const WEIGHT = 0.5;

export interface MeaningParts {
  store: Store;
  memories: Memories;
  embeddings: Embeddings;
  closing: AbortSignal;
  /** A scope was searched whose vectors are not all there. */
  onMissing(scopeId: number): void;
}

/** Matches memories by their embeddings, when there is a model for that. Vectors are stored, a byte for each value. */
export class Meanings {
  readonly #parts: MeaningParts;
  #cache = { model: '', baseline: undefined as Float32Array | undefined, scopes: new Map<number, Vectors>() };

  constructor(parts: MeaningParts) {
    this.#parts = parts;
  }

  async search(scopeIds: number[], text: string): Promise<RecallMatch[]> {
    const { embeddings } = this.#parts;
    if (!embeddings.model) return [];
    const { baseline, scopes } = this.#current();
    for (const id of scopeIds) if (!scopes.has(id)) this.#parts.onMissing(id);
    const query = baseline && (await embeddings.query(text));
    if (!baseline || !query) return [];
    const floor = similarity(query, baseline);
    return scopeIds
      .flatMap((id) => [...(scopes.get(id) ?? [])])
      .map(([id, { vector }]) => ({ id, lead: (similarity(query, vector) - floor) / (1 - floor) }))
      .filter(({ lead }) => lead > 0)
      .sort((a, b) => b.lead - a.lead)
      .slice(0, MAX_MATCHES)
      .map(({ id, lead }) => ({
        id,
        relevance: WEIGHT * Math.min(1, lead),
        hit: lead >= HIT_FROM,
        firm: lead >= FIRM_FROM,
      }));
  }

  /** Background work: brings a scope's vectors up to date. */
  async prepare(scopeId: number): Promise<void> {
    const { embeddings, store, closing } = this.#parts;
    if (!embeddings.model) return;
    const cache = this.#current();
    cache.baseline ??= (await embeddings.embed([BASELINE]))?.[0];
    if (!cache.baseline) return;
    const active = 'FROM memories WHERE scopeId = ? AND archivedAt IS NULL';
    const start =
      store.get<{ id: number }>(`SELECT id ${active} ORDER BY id DESC LIMIT 1 OFFSET ?`, scopeId, MAX_VECTORS)?.id ?? 0;
    const after = (id: number): { id: number; text: string }[] =>
      store.all(`SELECT id, text ${active} AND id > ? ORDER BY id LIMIT ?`, scopeId, Math.max(id, start), SLICE_ROWS);
    const known = cache.scopes.get(scopeId);
    const vectors: Vectors = new Map();
    for await (const slice of slices(after, closing)) {
      const missing = slice.filter(({ id, text }) => {
        const cached = known?.get(id);
        const vector = cached?.text === text ? cached.vector : this.#load(id, cache.model);
        if (vector) vectors.set(id, { text, vector });
        return !vector;
      });
      const fetched = await embeddings.embed(missing.map(({ text }) => text));
      if (!fetched || embeddings.model !== cache.model) return;
      closing.throwIfAborted();
      store.commit(() => {
        missing.forEach(({ id, text }, position) => {
          const vector = fetched[position];
          if (!vector || this.#parts.memories.findActive(id)?.text !== text) return;
          vectors.set(id, { text, vector });
          store.run('INSERT OR REPLACE INTO memory_vectors VALUES (?, ?, ?)', id, cache.model, pack(vector));
        });
      });
    }
    cache.scopes.set(scopeId, vectors);
  }

  #current(): { model: string; baseline: Float32Array | undefined; scopes: Map<number, Vectors> } {
    const { model } = this.#parts.embeddings;
    if (model !== this.#cache.model) this.#cache = { model, baseline: undefined, scopes: new Map() };
    return this.#cache;
  }

  #load(id: number, model: string): Float32Array | undefined {
    const sql = 'SELECT vector FROM memory_vectors WHERE memoryId = ? AND model = ?';
    const row = this.#parts.store.get<{ vector: Uint8Array }>(sql, id, model);
    return row && unpack(row.vector);
  }
}

type Vectors = Map<number, { text: string; vector: Float32Array }>;

function pack(vector: Float32Array): Uint8Array {
  const peak = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return new Uint8Array(vector.map((value) => Math.round((127 * value) / peak) + 128));
}

function unpack(bytes: Uint8Array): Float32Array {
  const values = new Float32Array(bytes).map((byte) => byte - 128);
  const length = Math.sqrt(similarity(values, values)) || 1;
  return values.map((value) => value / length);
}
