import type { Clock } from '../base/clock.ts';
import { Emitter } from '../base/emitter.ts';
import type { SqlValue, Store } from '../store/store.ts';
import { fingerprint, type NewMemory } from './facts.ts';
import { fadesAt, restated, reviewed } from './forgetting.ts';
import type { ArchiveReason, Memory } from './memory.ts';
import { Scopes } from './scopes.ts';
import { slices } from './slices.ts';

export interface StoredMemory extends Memory {
  /** When the sweep takes it: `fadesAt`, put off by any time away. Null for never. */
  dueAt: number | null;
}

type Row = Omit<StoredMemory, 'tags' | 'pinned'> & { tags: string; pinned: number };

const FIELDS =
  'scopeId, kind, text, tags, importance, pinned, source, createdAt, occurredAt, reviewedAt, reviews, archivedAt, archiveReason, dueAt';
const COLUMNS = `${FIELDS}, fingerprint`;
const PLACES = COLUMNS.replace(/\w+/g, '?');

export interface Change {
  memory: Memory;
  /** `strength` leaves its words and its date as they were. */
  kind: 'content' | 'strength' | 'removed';
}

/** The memories in the store. Every change to one goes through here. */
export class Memories {
  readonly scopes: Scopes;
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #changed = new Emitter<Change>();
  readonly onChange = this.#changed.on;

  constructor({ store, clock }: { store: Store; clock: Clock }) {
    this.#store = store;
    this.#clock = clock;
    this.scopes = new Scopes(store, clock);
  }

  /** `clauses` is the SQL that follows WHERE. */
  where(clauses: string, ...params: SqlValue[]): StoredMemory[] {
    return this.#store
      .all<Row>(`SELECT id, ${FIELDS} FROM memories WHERE ${clauses}`, ...params)
      .map((row) => ({ ...row, tags: JSON.parse(row.tags) as string[], pinned: row.pinned === 1 }));
  }

  /** Those of a scope that are in use; `clauses` is the SQL that follows. */
  active(scopeId: number, clauses: string, ...params: SqlValue[]): StoredMemory[] {
    return this.where(`scopeId = ? AND archivedAt IS NULL ${clauses}`, scopeId, ...params);
  }

  pinnedThenNewest(scopeId: number, limit: number): StoredMemory[] {
    const pinned = this.active(scopeId, 'AND pinned = 1 ORDER BY importance DESC, id DESC LIMIT ?', limit);
    return [...pinned, ...this.active(scopeId, 'AND +pinned = 0 ORDER BY id DESC LIMIT ?', limit - pinned.length)];
  }

  /** All that are in use in a scope, oldest first. */
  slicesOf(scopeId: number, closing: AbortSignal): AsyncGenerator<StoredMemory[]> {
    return slices((id, limit) => this.active(scopeId, 'AND id > ? ORDER BY id LIMIT ?', id, limit), closing);
  }

  get(id: number): StoredMemory {
    const [memory] = this.where('id = ?', id);
    if (!memory) throw new Error(`There is no memory #${id}.`);
    return memory;
  }

  findActive(id: number): StoredMemory | undefined {
    return this.where('id = ? AND archivedAt IS NULL', id)[0];
  }

  /** False once it was edited or archived, as can happen while a model reads it. */
  isCurrent({ id, text }: Memory): boolean {
    return this.findActive(id)?.text === text;
  }

  count(scopeId: number, state: 'active' | 'archived' = 'active'): number {
    const sql = `SELECT count(*) AS count FROM memories WHERE scopeId = ? AND archivedAt ${state === 'active' ? 'IS NULL' : '>= 0'}`;
    return this.#store.get<{ count: number }>(sql, scopeId)?.count ?? 0;
  }

  /** Those with the same fact, archived ones too, oldest first. */
  twinsOf(scopeId: number, memory: NewMemory): StoredMemory[] {
    return this.where('scopeId = ? AND fingerprint = ?', scopeId, fingerprint(memory)).sort((a, b) => a.id - b.id);
  }

  /** Adds a fact, or merges it into the memory that already says it. */
  keep(scopeId: number, memory: NewMemory): StoredMemory {
    const twin = this.twinsOf(scopeId, memory).find(({ archivedAt }) => archivedAt === null);
    return twin ? this.restate(twin, memory) : this.get(this.insert(scopeId, memory));
  }

  insert(scopeId: number, memory: NewMemory, notDueBefore = 0): number {
    const values = valuesOf({ ...memory, scopeId }, notDueBefore);
    const sql = `INSERT INTO memories (${COLUMNS}) VALUES (${PLACES}) RETURNING id`;
    const [{ id } = { id: 0 }] = this.#store.all<{ id: number }>(sql, ...values);
    if (memory.archivedAt === null) this.#changed.emit({ kind: 'content', memory: { ...memory, scopeId, id } });
    return id;
  }

  restate(memory: Memory, again: NewMemory): StoredMemory {
    this.#save(restated(memory, again, this.#clock.now()), 'content');
    return this.get(memory.id);
  }

  review(memories: Memory[]): void {
    this.#store.commit(() => {
      for (const memory of memories) {
        const next = reviewed(memory, this.#clock.now());
        if (next !== memory) this.#save(next, 'strength');
      }
    });
  }

  /** Its curve starts again, or an old memory would fade the moment it is unpinned. */
  edit(id: number, changes: Partial<NewMemory>): void {
    const before = this.get(id);
    const memory = { ...before, ...changes, reviewedAt: this.#clock.now() };
    this.#store.commit(() => {
      if (memory.text !== before.text) {
        this.scopes.dropProfile(memory.scopeId);
        this.#store.run('DELETE FROM memory_vectors WHERE memoryId = ?', id);
      }
      this.#save(memory, memory.archivedAt === null ? 'content' : 'removed');
    });
  }

  archive(memories: Memory[], archiveReason: ArchiveReason): void {
    const isTakenBack = archiveReason === 'forgotten' || archiveReason === 'replaced';
    this.#store.commit(() => {
      for (const memory of memories) {
        if (isTakenBack) this.scopes.dropProfile(memory.scopeId);
        this.#store.run('DELETE FROM memory_vectors WHERE memoryId = ?', memory.id);
        this.#save({ ...memory, archivedAt: this.#clock.now(), archiveReason }, 'removed');
      }
    });
  }

  restore(id: number): void {
    this.edit(id, { archivedAt: null, archiveReason: null });
  }

  async delete(id: number): Promise<void> {
    const memory = this.get(id);
    this.#store.commit(() => {
      this.scopes.dropProfile(memory.scopeId);
      this.#store.run('DELETE FROM memories WHERE id = ?', id);
    });
    this.#changed.emit({ kind: 'removed', memory });
    await this.#store.purge();
  }

  #save(memory: Memory, kind: Change['kind']): void {
    this.#store.run(`UPDATE memories SET (${COLUMNS}) = (${PLACES}) WHERE id = ?`, ...valuesOf(memory, 0), memory.id);
    this.#changed.emit({ kind, memory });
  }
}

/** In the order of `COLUMNS`. */
function valuesOf(memory: Omit<Memory, 'id'>, notDueBefore: number): SqlValue[] {
  const dueAt = memory.archivedAt === null ? fadesAt(memory) : undefined;
  return [
    memory.scopeId,
    memory.kind,
    memory.text,
    JSON.stringify(memory.tags),
    memory.importance,
    Number(memory.pinned),
    memory.source,
    memory.createdAt,
    memory.occurredAt,
    memory.reviewedAt,
    memory.reviews,
    memory.archivedAt,
    memory.archiveReason,
    dueAt === undefined ? null : Math.max(dueAt, notDueBefore),
    fingerprint(memory),
  ];
}
