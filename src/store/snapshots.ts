import type { Log } from '../base/log.ts';
import type { Database } from './database.ts';
import { diskError } from './disk.ts';
import { foldInWorker } from './fold.ts';
import { removeBefore, writeSnapshot } from './generations.ts';
import type { Journal } from './journal.ts';
import type { Source } from './load.ts';
import { setAsideDamage } from './set-aside.ts';
import { StoreError } from './store.ts';

/** Bounds what a start has to replay to some tens of milliseconds. */
const FOLD_AFTER_BYTES = 256 * 1024;

export interface StoreOptions extends Source {
  log: Log;
  /** Told of what was repaired, and of failures in the background. The store stays usable. */
  onProblem(error: StoreError): void;
}

/** Decides when the journal is folded into a snapshot, and runs one fold at a time. */
export class Snapshots {
  readonly #options: StoreOptions;
  readonly #database: Database;
  readonly #journal: Journal;
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #unfoldedBytes = 0;
  #foldIsQueued = false;

  constructor(options: StoreOptions, database: Database, journal: Journal) {
    this.#options = options;
    this.#database = database;
    this.#journal = journal;
  }

  journalGrew(bytes: number): void {
    this.#unfoldedBytes += bytes;
    if (this.#unfoldedBytes >= FOLD_AFTER_BYTES) this.#foldSoon();
  }

  /** The first fold leaves deleted rows only in the spare generation, and the second replaces that. */
  purge(): Promise<void> {
    return this.#enqueue(async () => {
      await this.#fold();
      await this.#fold();
    });
  }

  /** Starts the files afresh from what is in memory, once the old ones are copied aside. */
  async rebuild(damaged: string): Promise<void> {
    const { folder } = this.#options;
    const image = this.#database.export();
    const generation = await this.#journal.rotate();
    this.#options.onProblem(await setAsideDamage(folder, generation, damaged));
    await writeSnapshot(folder, generation, this.#database.format, image);
    await removeBefore(folder, generation);
    // Brings back the spare generation.
    this.#foldSoon();
  }

  /** A purge is finished; an ordinary fold is left to the next start. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
  }

  #foldSoon(): void {
    if (this.#foldIsQueued) return;
    this.#foldIsQueued = true;
    this.#enqueue(async () => {
      this.#foldIsQueued = false;
      if (!this.#closing.signal.aborted) await this.#fold(this.#closing.signal);
    }).catch((error: StoreError) => this.#options.onProblem(error));
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work).catch((error: unknown) => {
      throw diskError(this.#options.folder, error);
    });
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  async #fold(signal?: AbortSignal): Promise<void> {
    const { folder, migrations, log } = this.#options;
    this.#unfoldedBytes = 0;
    const generation = await this.#journal.rotate();
    const outcome = await foldInWorker({ folder, migrations, generation }, signal);
    log.debug(`Store: snapshot ${generation} ${outcome.kind}`);
    if (outcome.kind === 'damaged') await this.rebuild(outcome.path);
    if (outcome.kind === 'failed') throw new StoreError(outcome.fault, outcome.path, { cause: outcome.cause });
  }
}
