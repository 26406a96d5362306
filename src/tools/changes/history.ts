import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { DAY_MS } from '../../base/clock.ts';
import { errorCode } from '../../base/errors.ts';
import { digest, MEGABYTE } from '../files/bytes.ts';

const MAX_AGE_MS = 14 * DAY_MS;
const MAX_TURNS = 20;
/** Older turns make way for the newest, which can edit no more once it has filled this alone. */
export const MAX_SESSION_BYTES = 50 * MEGABYTE;
const MAX_TOTAL_BYTES = 500 * MEGABYTE;
const INDEX = 'turns.json';

export interface FileRecord {
  path: string;
  /** Digests, which also name the stored copies. Null stands for no file. */
  before: string | null;
  after: string | null;
  /** A write was announced, and its result is not recorded yet. */
  pending: boolean;
  /** Somebody else changed it between two of the turn's writes, and undo would lose that. */
  mixed: boolean;
}

export interface TurnRecord {
  turnId: string;
  at: number;
  folder: string;
  bytes: number;
  files: FileRecord[];
}

/** One session's folder: an index of turns, and copies of files named by their digests. */
export class History {
  readonly #folder: string;

  constructor(root: string, sessionId: string) {
    this.#folder = join(root, createHash('sha256').update(sessionId).digest('hex').slice(0, 24));
  }

  /** Oldest first. */
  async load(now: number): Promise<TurnRecord[]> {
    const json = await readFile(join(this.#folder, INDEX), 'utf8').catch(orIfMissing('[]'));
    return (JSON.parse(json) as TurnRecord[]).filter(({ at }) => now - at <= MAX_AGE_MS);
  }

  /** Drops the oldest turns beyond the limits, and every copy that no turn needs. */
  async save(turns: readonly TurnRecord[]): Promise<void> {
    const kept = turns.slice(-MAX_TURNS);
    while (kept.length > 1 && sum(kept) > MAX_SESSION_BYTES) kept.shift();
    await writeWhole(join(this.#folder, INDEX), JSON.stringify(kept));
    const needed = new Set(kept.flatMap(({ files }) => files.flatMap(({ before, after }) => [before, after])));
    const unneeded = (await readdir(this.#folder)).filter((name) => name !== INDEX && !needed.has(name));
    await Promise.all(unneeded.map((name) => rm(join(this.#folder, name), { force: true })));
  }

  /** A turn's own count includes copies that have been dropped since, so the disk has the last word. */
  async isFilledBy({ bytes }: TurnRecord): Promise<boolean> {
    return bytes > MAX_SESSION_BYTES && (await measure(this.#folder)).bytes > MAX_SESSION_BYTES;
  }

  async keepCopy(bytes: Uint8Array | null): Promise<string | null> {
    const name = digest(bytes);
    if (bytes && name) await writeWhole(join(this.#folder, name), bytes);
    return name;
  }

  copyPath(name: string | null): string | undefined {
    return name === null ? undefined : join(this.#folder, name);
  }

  delete(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true });
  }
}

/** Deletes the histories that are too old, and the oldest of the rest while all of them are too large. */
export async function sweep(root: string, now: number): Promise<void> {
  const histories = [];
  for (const name of await readdir(root).catch(orIfMissing([]))) histories.push(await measure(join(root, name)));
  let total = 0;
  for (const { folder, at, bytes } of histories.sort((a, b) => b.at - a.at)) {
    total += bytes;
    if (now - at > MAX_AGE_MS || total > MAX_TOTAL_BYTES) await rm(folder, { recursive: true, force: true });
  }
}

async function measure(folder: string): Promise<{ folder: string; at: number; bytes: number }> {
  const names = await readdir(folder).catch(() => []);
  const files = await Promise.all(names.map((file) => stat(join(folder, file))));
  const at = files.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0);
  return { folder, at, bytes: files.reduce((total, { size }) => total + size, 0) };
}

function sum(turns: readonly TurnRecord[]): number {
  return turns.reduce((total, { bytes }) => total + bytes, 0);
}

async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const draft = join(dirname(path), `draft-${basename(path)}`);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, content, { mode: 0o600, flush: true });
  await rename(draft, path);
}

function orIfMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (errorCode(error) === 'ENOENT') return fallback;
    throw error;
  };
}
