import { readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diskError, PRIVATE_FILE, syncFile, syncFolder } from './disk.ts';
import { frameHeader } from './frame.ts';

/**
 * Snapshot n holds all that was committed before journal n began. Generation 0 starts empty and has no snapshot.
 * No file is ever rewritten, and the generation before the newest snapshot is kept to stand in for it.
 */
export interface Generations {
  snapshots: number[];
  journals: number[];
}

export const snapshotPath = (folder: string, generation: number): string =>
  join(folder, `store-${generation}.snapshot`);
export const journalPath = (folder: string, generation: number): string => join(folder, `store-${generation}.journal`);

/** Oldest first. */
export async function listGenerations(folder: string): Promise<Generations> {
  const names = await readdir(folder);
  const numbers = (pattern: RegExp): number[] =>
    names.flatMap((name) => pattern.exec(name)?.slice(1).map(Number) ?? []).sort((a, b) => a - b);
  return { snapshots: numbers(/^store-(\d+)\.snapshot$/), journals: numbers(/^store-(\d+)\.journal$/) };
}

export async function pathsBefore(folder: string, generation: number): Promise<string[]> {
  const { snapshots, journals } = await listGenerations(folder);
  return [
    ...snapshots.filter((each) => each < generation).map((each) => snapshotPath(folder, each)),
    ...journals.filter((each) => each < generation).map((each) => journalPath(folder, each)),
  ];
}

export async function removeBefore(folder: string, generation: number): Promise<void> {
  for (const path of await pathsBefore(folder, generation)) await rm(path);
  await syncFolder(folder);
}

export async function writeSnapshot(
  folder: string,
  generation: number,
  format: number,
  image: Uint8Array,
): Promise<void> {
  const unfinished = join(folder, 'store.unfinished');
  try {
    await writeFile(unfinished, [frameHeader(format, image), image], { mode: PRIVATE_FILE });
    await syncFile(unfinished);
    await rename(unfinished, snapshotPath(folder, generation));
    await syncFolder(folder);
  } catch (error) {
    await rm(unfinished, { force: true });
    throw diskError(snapshotPath(folder, generation), error);
  }
}
