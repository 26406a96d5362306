import { watch } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** Not any file, or a plugin that keeps data beside its code would reload itself for ever. */
const SOURCE_FILE = /^plugin\.json$|\.[cm]?js$/;
/** Each folder takes one of the system's watches. */
const MAX_DEPTH = 3;

/** Tells of saves in a plugin's folder until the signal aborts. A recursive watch would walk node_modules too. */
export async function watchSources(
  folder: string,
  listener: { saved(): void; failed(error: unknown): void; signal: AbortSignal },
  depth = 0,
): Promise<void> {
  const onChange = (_event: string, name: string | null): void => {
    if (SOURCE_FILE.test(name ?? '')) listener.saved();
  };
  watch(folder, { signal: listener.signal }, onChange).on('error', (error) => listener.failed(error));
  if (depth === MAX_DEPTH) return;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!entry.isDirectory() || /^\.|^node_modules$/.test(entry.name)) continue;
    await watchSources(join(folder, entry.name), listener, depth + 1);
  }
}
