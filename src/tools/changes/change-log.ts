import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { HOUR_MS, systemClock, type Clock } from '../../base/clock.ts';
import { digest, MEGABYTE, readEditable } from '../files/bytes.ts';
import { displayPath, resolvePath } from '../paths.ts';
import type { ToolContext } from '../tool.ts';
import { answerOf } from '../worker-job.ts';
import type { Workspace } from '../workspace.ts';
import type { DiffJob, FileDiff } from './diff.worker.ts';
import { ErrorTally, type ErrorCounts } from './error-tally.ts';
import { History, MAX_SESSION_BYTES, sweep, type FileRecord, type TurnRecord } from './history.ts';
import { undoTurn, type UndoOutcome } from './undo.ts';

/** So that a busy hour cannot take the total far past its limit. */
const SWEEP_AFTER_BYTES = 20 * MEGABYTE;
const FULL = `This turn has changed ${MAX_SESSION_BYTES / MEGABYTE} MB, all that /undo can keep. Go on in the next turn.`;

export type EditingTurn = Pick<ToolContext, 'sessionId' | 'turnId' | 'folder' | 'workspace'>;

export interface ChangeSummary {
  /** Named from the turn's folder. */
  files: string[];
  added: number;
  removed: number;
  errors?: ErrorCounts;
}

export interface ChangedFile {
  path: string;
  /** Named from the turn's folder. */
  name: string;
  /** A copy of the file from before the turn; undefined when the turn created it. */
  beforePath: string | undefined;
}

/** What each turn did to files, kept on disk for the summary, /diff and /undo. */
export class ChangeLog {
  readonly #root: string;
  readonly #clock: Clock;
  readonly #tallies = new Map<string, ErrorTally>();
  #queue: Promise<unknown> = Promise.resolve();
  #sweptAt = -Infinity;
  #bytesSinceSweep = 0;

  constructor(dataFolder: string, clock: Clock = systemClock) {
    this.#root = join(dataFolder, 'changes');
    this.#clock = clock;
  }

  /**
   * Keeps the file as it is now. For an edit that an external agent reports after the fact, pass the whole `earlier`
   * content, or null if there was no file. Throws when there is no room to keep it.
   */
  async beforeWrite(turn: EditingTurn, file: string, earlier?: Uint8Array | null): Promise<void> {
    const [folder, path] = await Promise.all([resolvePath(turn.folder, '.'), resolvePath(turn.folder, file)]);
    const bytes = earlier === undefined ? await readEditable(path) : earlier;
    await this.#tallyFor(turn, folder).beforeWrite(path);
    await this.#withHistory(turn.sessionId, async (history, turns) => {
      let record = turns.find(({ turnId }) => turnId === turn.turnId);
      if (!record) turns.push((record = { turnId: turn.turnId, at: this.#clock.now(), folder, bytes: 0, files: [] }));
      if (await history.isFilledBy(record)) throw new Error(FULL);
      const known = record.files.find((candidate) => candidate.path === path);
      if (known && (known.pending || known.before !== known.after)) {
        known.mixed ||= !known.pending && known.after !== digest(bytes);
        known.pending = true;
      } else {
        const before = await this.#keep(history, record, bytes);
        record.files = record.files.filter((candidate) => candidate !== known);
        record.files.push({ path, before, after: before, pending: true, mixed: false });
      }
      await history.save(turns);
      await this.#sweepIfDue();
    });
  }

  /** Keeps the result of a write. If this is never called, `summary` does it. */
  async afterWrite(turn: EditingTurn, file: string): Promise<void> {
    await this.#settle(turn.sessionId, turn.turnId, await resolvePath(turn.folder, file));
  }

  /** Forgets a `beforeWrite` whose write did not happen. */
  async cancelWrite(turn: EditingTurn, file: string): Promise<void> {
    const path = await resolvePath(turn.folder, file);
    await this.#withHistory(turn.sessionId, async (history, turns) => {
      const record = turns.find(({ turnId }) => turnId === turn.turnId)?.files.find((known) => known.path === path);
      if (record) record.pending = false;
      await history.save(turns);
    });
  }

  /** For the end of a turn. Undefined when it changed no file. */
  async summary(sessionId: string, turnId: string): Promise<ChangeSummary | undefined> {
    const turn = await this.#settle(sessionId, turnId);
    if (!turn?.files.length) return undefined;
    const tally = this.#tallies.get(sessionId);
    const [diffs, errors] = await Promise.all([
      this.#diffs(sessionId, turn),
      tally?.turnId === turnId ? tally.counts() : undefined,
    ]);
    return {
      files: turn.files.map(({ path }) => displayPath(turn.folder, path)),
      added: diffs.reduce((total, { added }) => total + added, 0),
      removed: diffs.reduce((total, { removed }) => total + removed, 0),
      ...(errors && { errors }),
    };
  }

  /** A unified diff of the last turn that changed files. */
  async diff(sessionId: string): Promise<string | undefined> {
    const turn = await this.#withHistory(sessionId, async (_, turns) => lastChange(turns));
    return turn && (await this.#diffs(sessionId, turn)).map(({ patch }) => patch).join('');
  }

  /** Of the last turn that changed files. */
  files(sessionId: string): Promise<ChangedFile[]> {
    return this.#withHistory(sessionId, async (history, turns) => {
      const { folder = '', files = [] } = lastChange(turns) ?? {};
      return files.map(({ path, before }) => ({
        path,
        name: displayPath(folder, path),
        beforePath: history.copyPath(before),
      }));
    });
  }

  /** Takes back the last turn that changed files; called again, the one before it. */
  undo(sessionId: string, workspace: Workspace): Promise<UndoOutcome> {
    return this.#withHistory(sessionId, async (history, turns) => {
      const turn = lastChange(turns);
      if (!turn) return { kind: 'nothing' };
      const outcome = await undoTurn(turn, history, workspace);
      if (outcome.kind === 'undone') await history.save(turns.filter(({ turnId }) => turnId !== turn.turnId));
      return outcome;
    });
  }

  delete(sessionId: string): Promise<void> {
    this.#tallies.delete(sessionId);
    return this.#inOrder(() => new History(this.#root, sessionId).delete());
  }

  #settle(sessionId: string, turnId: string, onlyPath?: string): Promise<TurnRecord | undefined> {
    return this.#withHistory(sessionId, async (history, turns) => {
      const turn = turns.find((candidate) => candidate.turnId === turnId);
      if (!turn) return undefined;
      const waiting = turn.files.filter(({ path, pending }) => pending && path === (onlyPath ?? path));
      for (const file of waiting) {
        file.pending = false;
        // A file that has become a link, or has grown too large, stays as it was last recorded.
        if ((await resolvePath(turn.folder, file.path)) !== file.path) continue;
        const bytes = await readEditable(file.path).catch(() => undefined);
        if (bytes === undefined) continue;
        file.after = await this.#keep(history, turn, bytes);
      }
      if (waiting.length > 0) await history.save(turns);
      return { ...turn, files: turn.files.filter(isChanged) };
    });
  }

  /** Deletes copies that are too old or too many. Edits do that too. */
  sweep(): Promise<void> {
    return this.#inOrder(() => this.#sweepIfDue());
  }

  #keep(history: History, turn: TurnRecord, bytes: Uint8Array | null): Promise<string | null> {
    turn.bytes += bytes?.length ?? 0;
    this.#bytesSinceSweep += bytes?.length ?? 0;
    return history.keepCopy(bytes);
  }

  #diffs(sessionId: string, { folder, files }: TurnRecord): Promise<FileDiff[]> {
    const history = new History(this.#root, sessionId);
    const workerData = files.map(({ path, before, after }): DiffJob => ({
      name: displayPath(folder, path),
      before: history.copyPath(before),
      after: history.copyPath(after),
    }));
    return answerOf(new Worker(new URL('./diff.worker.ts', import.meta.url), { workerData }));
  }

  #tallyFor({ sessionId, turnId, workspace }: EditingTurn, folder: string): ErrorTally {
    const current = this.#tallies.get(sessionId);
    const tally = current?.turnId === turnId ? current : new ErrorTally(turnId, folder, workspace);
    this.#tallies.set(sessionId, tally);
    return tally;
  }

  async #sweepIfDue(): Promise<void> {
    if (this.#clock.now() - this.#sweptAt < HOUR_MS && this.#bytesSinceSweep < SWEEP_AFTER_BYTES) return;
    this.#bytesSinceSweep = 0;
    this.#sweptAt = this.#clock.now();
    // Compared with the times of files, which follow the system's clock.
    await sweep(this.#root, systemClock.now());
  }

  #withHistory<T>(sessionId: string, job: (history: History, turns: TurnRecord[]) => Promise<T>): Promise<T> {
    const history = new History(this.#root, sessionId);
    return this.#inOrder(async () => job(history, await history.load(this.#clock.now())));
  }

  #inOrder<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job, job);
    this.#queue = result;
    return result;
  }
}

function isChanged({ before, after }: FileRecord): boolean {
  return before !== after;
}

function lastChange(turns: readonly TurnRecord[]): TurnRecord | undefined {
  const turn = turns.findLast(({ files }) => files.some(isChanged));
  return turn && { ...turn, files: turn.files.filter(isChanged) };
}
