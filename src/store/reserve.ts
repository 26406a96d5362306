import { randomBytes } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diskError, PRIVATE_FILE } from './disk.ts';

/** Far more than a batch of messages takes. */
const RESERVE_BYTES = 256 * 1024;

/** Disk space that is kept back for the one write that cannot wait when the disk is full. */
export class Reserve {
  readonly #path: string;

  constructor(folder: string) {
    this.#path = join(folder, 'reserve');
  }

  /** Throws a `StoreError` while there is no room for it. */
  fill(): void {
    if (statSync(this.#path, { throwIfNoEntry: false })?.size === RESERVE_BYTES) return;
    try {
      // Random, since some file systems store zeros in no space at all.
      writeFileSync(this.#path, randomBytes(RESERVE_BYTES), { mode: PRIVATE_FILE });
    } catch (error) {
      this.release();
      throw diskError(this.#path, error);
    }
  }

  release(): void {
    rmSync(this.#path, { force: true });
  }
}
