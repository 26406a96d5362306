import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { Database } from './database.ts';
import { type Frame, readFrame, readFrames } from './frame.ts';
import { journalPath, listGenerations, snapshotPath } from './generations.ts';
import { replayRecord } from './replay.ts';
import { StoreError } from './store.ts';

/** A few milliseconds of replay, after which the event loop gets a turn. */
const RECORDS_PER_SLICE = 20;

export interface Source {
  folder: string;
  migrations: readonly string[];
}

export interface Loaded {
  database: Database;
  /** The generation whose snapshot was read. */
  base: number;
  newest: number;
  replayedBytes: number;
  /** The first file that was missing, unreadable or would not replay. */
  damaged?: string;
  /** The unfinished record at the end of the newest journal. */
  torn?: { position: number; bytes: Buffer };
}

/** Reads the newest sound snapshot and replays every sound record after it. It writes nothing. */
export async function load(source: Source, before = Infinity): Promise<Loaded> {
  const all = await listGenerations(source.folder);
  const snapshots = all.snapshots.filter((generation) => generation < before);
  const journals = all.journals.filter((generation) => generation < before);
  const newest = Math.max(0, ...snapshots, ...journals);
  const loaded: Loaded = { ...(await loadSnapshot(source, snapshots)), newest, replayedBytes: 0 };
  if (snapshots.length + journals.length === 0) return loaded;
  try {
    for (let generation = loaded.base; generation <= newest; generation++) {
      if (journals.includes(generation)) await replayJournal(source, generation, loaded);
      else loaded.damaged ??= journalPath(source.folder, generation);
    }
    return loaded;
  } catch (error) {
    loaded.database.close();
    throw error;
  }
}

async function loadSnapshot(
  source: Source,
  snapshots: number[],
): Promise<Pick<Loaded, 'database' | 'base' | 'damaged'>> {
  let damaged: string | undefined;
  for (const base of snapshots.toReversed()) {
    const path = snapshotPath(source.folder, base);
    const frame = readFrame(await readFile(path), 0);
    if (frame) {
      refuseNewer(source, frame, path);
      await setImmediate();
      return { database: await Database.open(frame), base, damaged };
    }
    damaged ??= path;
  }
  return { database: await Database.open(), base: 0, damaged };
}

async function replayJournal(source: Source, generation: number, loaded: Loaded): Promise<void> {
  const path = journalPath(source.folder, generation);
  const bytes = await readFile(path);
  const { frames, hasGap, end } = readFrames(bytes);
  const isCut = end < bytes.length;
  if (hasGap || (isCut && generation < loaded.newest)) loaded.damaged ??= path;
  else if (isCut) loaded.torn = { position: end, bytes: bytes.subarray(end) };
  loaded.replayedBytes += end;
  for (const [index, frame] of frames.entries()) {
    refuseNewer(source, frame, path);
    loaded.database.migrate(source.migrations, frame.format);
    if (!replayRecord(loaded.database, frame.payload)) loaded.damaged ??= path;
    if ((index + 1) % RECORDS_PER_SLICE === 0) await setImmediate();
  }
}

function refuseNewer({ migrations }: Source, { format }: Frame, path: string): void {
  if (format > migrations.length) throw new StoreError('newer-format', path);
}
