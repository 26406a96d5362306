import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode } from '../../base/errors.ts';
import type { Replacement } from '../workspace.ts';

export const MEGABYTE = 1024 * 1024;
/** An edit holds the whole file in memory, sends it between windows and keeps a copy for undo. */
export const MAX_EDIT_BYTES = 2 * MEGABYTE;
export const TOO_LARGE = `A file may hold at most ${MAX_EDIT_BYTES / MEGABYTE} MB.`;

export function digest(bytes: Uint8Array | null): string | null {
  return bytes && createHash('sha256').update(bytes).digest('hex');
}

/** Null when nothing is there. Throws for a folder, and for a pipe or device, which could be read for ever. */
export async function fileSize(path: string): Promise<number | null> {
  try {
    const stats = await stat(path);
    if (stats.isFile()) return stats.size;
    throw new Error(stats.isDirectory() ? 'That is a folder, not a file.' : 'That is not a regular file.');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
}

/** Null when there is no such file. */
export async function readEditable(path: string): Promise<Buffer | null> {
  const size = await fileSize(path);
  if (size === null) return null;
  if (size > MAX_EDIT_BYTES) throw new Error(`Files over ${MAX_EDIT_BYTES / MEGABYTE} MB cannot be edited.`);
  return readFile(path);
}

/** Writes in place, so that the file keeps its permissions and its owner. */
export async function replaceOnDisk({ path, base64, expectedDigest }: Replacement): Promise<'replaced' | 'changed'> {
  if (digest(await readEditable(path)) !== expectedDigest) return 'changed';
  if (base64 === null) {
    await rm(path, { force: true });
  } else {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, base64, { encoding: 'base64', flag: expectedDigest === null ? 'wx' : 'w' });
  }
  return 'replaced';
}
