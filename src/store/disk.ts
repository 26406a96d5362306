import { open } from 'node:fs/promises';
import { errorCode } from '../base/errors.ts';
import { StoreError } from './store.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

const OUT_OF_SPACE_CODES = new Set(['ENOSPC', 'EDQUOT', 'EFBIG']);

export function diskError(path: string, cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  return new StoreError(OUT_OF_SPACE_CODES.has(errorCode(cause) ?? '') ? 'disk-full' : 'unwritable', path, { cause });
}

/** Makes a file's content, or the names in a folder, outlive a power cut. */
async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export function syncFile(path: string): Promise<void> {
  return sync(path, 'r+');
}

export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder, and NTFS journals names by itself.
  if (process.platform !== 'win32') await sync(folder, 'r');
}
