import { closeSync, fdatasync, openSync, readSync, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Line } from './lines-backwards.ts';

/** Writes over lines of a file in place, padded with spaces, so that every position stays true. */
export async function overwriteLines(path: string, changes: AsyncIterable<Line & { next: string }>): Promise<void> {
  let fd: number | undefined;
  try {
    for await (const { position, text, next } of changes) {
      fd ??= openSync(path, 'r+');
      const [before, found] = [Buffer.from(text), Buffer.alloc(Buffer.byteLength(text))];
      if (Buffer.byteLength(next) > before.length) throw new Error(`A line of ${path} cannot grow in place`);
      // A turn may have been taken back since the line was read.
      readSync(fd, found, 0, found.length, position);
      if (!found.equals(before)) continue;
      found.fill(' ').write(next);
      writeSync(fd, found, 0, found.length, position);
    }
    if (fd !== undefined) await promisify(fdatasync)(fd);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
