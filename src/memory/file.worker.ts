import { parentPort, workerData } from 'node:worker_threads';
import type { ScopeHead, SliceRequest } from './file-reader.ts';
import { readItem, readMemoryFile } from './files.ts';
import { SLICE_ROWS } from './slices.ts';

const { json, now } = workerData as { json: string; now: number };
const scopes = readMemoryFile(json);

parentPort?.postMessage(
  scopes.map(({ memories, ...head }, position): ScopeHead => ({ ...head, position, count: memories.length })),
);
parentPort?.on('message', ({ position, start }: SliceRequest) => {
  const { memories = [], isArchive = false } = scopes[position] ?? {};
  parentPort?.postMessage(memories.slice(start, start + SLICE_ROWS).map((raw) => readItem(raw, isArchive, now)));
});
