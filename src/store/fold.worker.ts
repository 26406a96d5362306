import { parentPort, workerData } from 'node:worker_threads';
import { diskError } from './disk.ts';
import type { FoldJob, FoldOutcome } from './fold.ts';
import { journalPath, removeBefore, writeSnapshot } from './generations.ts';
import { load } from './load.ts';

async function fold(job: FoldJob): Promise<FoldOutcome> {
  const { folder, generation } = job;
  try {
    const { database, base, newest, damaged, torn } = await load(job, generation);
    if (damaged) return { kind: 'damaged', path: damaged };
    if (torn || newest !== generation - 1 || database.format !== job.migrations.length) {
      return { kind: 'damaged', path: journalPath(folder, generation - 1) };
    }
    await writeSnapshot(folder, generation, database.format, database.export());
    await removeBefore(folder, base);
    return { kind: 'folded' };
  } catch (error) {
    const { fault, path, cause } = diskError(folder, error);
    return { kind: 'failed', fault, path, cause };
  }
}

parentPort?.postMessage(await fold(workerData as FoldJob));
