import { copyFile, mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PRIVATE_FILE, syncFile, syncFolder } from './disk.ts';
import { pathsBefore } from './generations.ts';
import { StoreError } from './store.ts';

/** Moves the unfinished record at a journal's end out of the way, and returns the problem to report. */
export async function setAsideTail(
  folder: string,
  journal: string,
  torn: { position: number; bytes: Buffer },
): Promise<StoreError> {
  const aside = await fillNewFolder(join(folder, 'torn-'), async (target) => {
    await writeFile(join(target, basename(journal)), torn.bytes, { mode: PRIVATE_FILE, flush: true });
  });
  await truncate(journal, torn.position);
  return new StoreError('torn-journal', join(aside, basename(journal)));
}

/** Copies the sound files too, since a rescue by hand needs them all. Returns the problem to report. */
export async function setAsideDamage(folder: string, before: number, damaged: string): Promise<StoreError> {
  const paths = await pathsBefore(folder, before);
  const aside = await fillNewFolder(join(folder, 'damaged-'), async (target) => {
    for (const path of paths) {
      await copyFile(path, join(target, basename(path)));
      await syncFile(join(target, basename(path)));
    }
  });
  return new StoreError('damaged', paths.includes(damaged) ? join(aside, basename(damaged)) : aside);
}

/** Leaves no half copy to crowd a disk that is full already. */
async function fillNewFolder(prefix: string, fill: (target: string) => Promise<void>): Promise<string> {
  const target = await mkdtemp(prefix);
  try {
    await fill(target);
    await syncFolder(target);
    return target;
  } catch (error) {
    await rm(target, { recursive: true, force: true });
    throw error;
  }
}
