import { spawnSync } from 'node:child_process';
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../src/base/errors.ts';

/** A file system of its own, which can be filled without harm to the machine. */
export class SmallDisk {
  readonly #folder: string;
  isFull = false;

  /** Returns the reason when it cannot be had. */
  static mount(folder: string, megabytes: number): SmallDisk | string {
    if (process.platform !== 'linux') return 'it needs Linux';
    const { status, stderr, error } = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]);
    return status === 0
      ? new SmallDisk(folder)
      : String(error ?? stderr)
          .trim()
          .split('\n')[0]!;
  }

  private constructor(folder: string) {
    this.#folder = folder;
  }

  fill() {
    this.isFull = true;
    const file = openSync(join(this.#folder, 'filler'), 'a');
    const block = Buffer.alloc(2 ** 20);
    try {
      for (;;) writeSync(file, block);
    } catch (error) {
      if (errorCode(error) !== 'ENOSPC') throw error;
    } finally {
      closeSync(file);
    }
  }

  free() {
    rmSync(join(this.#folder, 'filler'), { force: true });
    this.isFull = false;
  }

  /** Lazily, since a command that a killed window started may still stand in it. */
  unmount() {
    spawnSync('umount', ['--lazy', this.#folder], { stdio: 'inherit' });
  }
}
