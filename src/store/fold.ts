import { Worker } from 'node:worker_threads';
import type { Source } from './load.ts';
import type { StoreFault } from './store.ts';

/** Asks for snapshot `generation`, made from the files before it. */
export interface FoldJob extends Source {
  generation: number;
}

export type FoldOutcome =
  | { kind: 'folded' }
  | { kind: 'stopped' }
  | { kind: 'damaged'; path: string }
  | { kind: 'failed'; fault: StoreFault; path: string; cause: unknown };

/** Settles only when the worker is gone, so that nothing writes to the folder afterwards. */
export function foldInWorker(job: FoldJob, signal?: AbortSignal): Promise<FoldOutcome> {
  return new Promise((resolve) => {
    let outcome: FoldOutcome = { kind: 'stopped' };
    if (signal?.aborted) return resolve(outcome);
    const worker = new Worker(new URL('./fold.worker.ts', import.meta.url), { workerData: job });
    const stop = (): void => void worker.terminate();
    signal?.addEventListener('abort', stop);
    worker.on('message', (message: FoldOutcome) => (outcome = message));
    worker.on('error', (cause) => (outcome = { kind: 'failed', fault: 'unwritable', path: job.folder, cause }));
    worker.on('exit', () => {
      signal?.removeEventListener('abort', stop);
      resolve(outcome);
    });
  });
}
