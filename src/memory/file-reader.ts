import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type FileMemory, type FileScope, MAX_FILE_CHARS } from './files.ts';
import { SLICE_ROWS } from './slices.ts';

export type ScopeHead = Omit<FileScope, 'memories'> & { position: number; count: number };

export interface SliceRequest {
  position: number;
  start: number;
}

export interface MemoryFile {
  scopes: ScopeHead[];
  /** An item is undefined where the file holds nothing fit to keep. */
  slicesOf(scope: ScopeHead): AsyncGenerator<(FileMemory | undefined)[]>;
}

/** Parsing a large file would stall the editor, so a worker does it and hands the memories over in slices. */
export async function withMemoryFile<T>(
  json: string,
  { now, closing }: { now: number; closing: AbortSignal },
  use: (file: MemoryFile) => Promise<T>,
): Promise<T> {
  if (json.length > MAX_FILE_CHARS) throw new Error('The file is over 64 MB. Split it and import the parts.');
  const worker = new Worker(new URL('./file.worker.ts', import.meta.url), { workerData: { json, now } });
  const answer = async <Answer>(): Promise<Answer> => (await once(worker, 'message', { signal: closing }))[0] as Answer;
  try {
    return await use({
      scopes: await answer(),
      async *slicesOf({ position, count }) {
        for (let start = 0; start < count; start += SLICE_ROWS) {
          worker.postMessage({ position, start } satisfies SliceRequest);
          yield await answer();
        }
      },
    });
  } finally {
    await worker.terminate();
  }
}
