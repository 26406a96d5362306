import { every, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { buildProfile, fold, needsProfile } from '../../memory/condense.ts';
import { extract, type Remark } from '../../memory/extraction.ts';
import { sweep } from '../../memory/sweep.ts';
import { ModelError } from '../../models/errors.ts';
import { StoreError } from '../../store/store.ts';
import { type MemoryParts, usesModel } from './parts.ts';

const SWEEP_MS = 30 * MINUTE_MS;
/** Lets the reply, or the start-up, go first. */
const DELAY_MS = SECOND_MS;
/** Waits double from a minute to this, so a remark is given up after some two days of failures. */
const MAX_RETRY_MS = 6 * HOUR_MS;
const MAX_ATTEMPTS = 16;
const MAX_BAD_ANSWERS = 3;

interface Pending {
  id: number;
  remark: string;
  attempts: number;
  dueAt: number;
}

/** Memory's background work, one job at a time: extraction, fading, profiles, folding and vectors. */
export class Upkeep {
  readonly #parts: MemoryParts;
  readonly #changedScopes = new Set<number>();
  readonly #sweeps: Disposable;
  #isSweepDue = true;
  #next: { at: number; timer: Disposable } | undefined;
  #work = Promise.resolve();

  constructor(parts: MemoryParts) {
    this.#parts = parts;
    this.#sweeps = every(parts.clock, SWEEP_MS, () => {
      this.#isSweepDue = true;
      this.#runIn(0);
    });
    this.#runIn(DELAY_MS);
  }

  /** Stores a remark for extraction; call it inside a commit. */
  add(remark: Remark): void {
    this.#parts.store.run('INSERT INTO memory_pending (remark, dueAt) VALUES (?, 0)', JSON.stringify(remark));
    this.#runIn(DELAY_MS);
  }

  tend(scopeId: number): void {
    this.#changedScopes.add(scopeId);
    this.#runIn(DELAY_MS);
  }

  /** Work under way is not waited for: it stores nothing once the bridge is closing. */
  stop(): void {
    this.#sweeps[Symbol.dispose]();
    this.#next?.timer[Symbol.dispose]();
  }

  #runIn(delayMs: number): void {
    const { clock, closing } = this.#parts;
    const at = clock.now() + delayMs;
    if (closing.aborted || (this.#next && this.#next.at <= at)) return;
    this.#next?.timer[Symbol.dispose]();
    const timer = clock.after(delayMs, () => {
      this.#next = undefined;
      this.#work = this.#work.then(() => this.#attempt('upkeep', () => this.#run()));
    });
    this.#next = { at, timer };
  }

  async #run(): Promise<void> {
    if (this.#isSweepDue) await this.#attempt('fading', () => this.#sweep());
    await this.#extractPending();
    for (const scopeId of this.#changedScopes) {
      this.#changedScopes.delete(scopeId);
      await this.#tend(scopeId);
    }
  }

  async #sweep(): Promise<void> {
    const { memories, chatSettings } = this.#parts;
    this.#isSweepDue = false;
    const scopes = memories.scopes.list().filter(({ contactId }) => chatSettings.get(contactId, 'memory.enabled'));
    for (const scope of scopes) await sweep(this.#parts, scope);
  }

  /** A chat's remarks are read in order, or an old fact might replace a newer one. */
  async #extractPending(): Promise<void> {
    const { store, clock } = this.#parts;
    const firstOfEachChat = `SELECT * FROM memory_pending
      WHERE id IN (SELECT min(id) FROM memory_pending GROUP BY remark ->> 'contactId') ORDER BY dueAt, id`;
    for (let next = store.get<Pending>(firstOfEachChat); next; next = store.get<Pending>(firstOfEachChat)) {
      if (next.dueAt > clock.now()) return this.#runIn(next.dueAt - clock.now());
      await this.#extract(next);
    }
  }

  async #extract({ id, remark: json, attempts }: Pending): Promise<void> {
    const parts = this.#parts;
    const { store, clock, closing, log } = parts;
    const remark = JSON.parse(json) as Remark;
    const done = (): void => void store.run('DELETE FROM memory_pending WHERE id = ?', id);
    if (!usesModel(parts, remark.contactId)) return done();
    try {
      await extract(parts, parts.askFor(remark.contactId), remark, done);
    } catch (error) {
      closing.throwIfAborted();
      // A remark that the model cannot handle must not hold up the later ones for long.
      const givesUp = attempts + 1 >= (isOutage(error) ? MAX_ATTEMPTS : MAX_BAD_ANSWERS);
      log.warn(`Memory extraction ${givesUp ? 'was given up' : 'will be tried again'}: ${describeError(error)}`);
      if (givesUp) return done();
      const dueAt = clock.now() + Math.min(MAX_RETRY_MS, MINUTE_MS * 2 ** attempts);
      store.run('UPDATE memory_pending SET attempts = attempts + 1, dueAt = ? WHERE id = ?', dueAt, id);
    }
  }

  async #tend(scopeId: number): Promise<void> {
    const parts = this.#parts;
    const { memories, meanings, chatSettings, desk } = parts;
    const { contactId } = memories.scopes.get(scopeId);
    if (!chatSettings.get(contactId, 'memory.enabled')) return;
    await this.#attempt('embedding', () => meanings.prepare(scopeId));
    if (!usesModel(parts, contactId)) return;
    const ask = parts.askFor(contactId);
    await this.#attempt('folding', () => fold(parts, ask, scopeId, chatSettings.get(contactId, 'memory.maxPerScope')));
    await this.#attempt('profile', async () => {
      if (!needsProfile(memories, memories.scopes.get(scopeId))) return;
      await buildProfile(parts, ask, scopeId);
      desk.changed('memories');
    });
  }

  async #attempt(job: string, work: () => Promise<void>): Promise<void> {
    const { closing, log } = this.#parts;
    try {
      if (!closing.aborted) await work();
    } catch (error) {
      if (!closing.aborted) log.warn(`Memory ${job} failed, and nothing was lost: ${describeError(error)}`);
    }
  }
}

function isOutage(error: unknown): boolean {
  return error instanceof ModelError || error instanceof StoreError;
}
