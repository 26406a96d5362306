import { closeSync, constants, fdatasync, fstatSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { diskError, PRIVATE_FILE, syncFolder } from './disk.ts';

const syncData = promisify(fdatasync);

/** A file that grows by whole records, written at once and synced in groups. Disk failures are StoreErrors. */
export class AppendFile {
  readonly #path: string;
  readonly #fd: number;
  #size: number;
  #writes: number;
  #syncedWrites = 0;
  #nameIsSynced = false;
  #syncing: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(path: string) {
    this.#path = path;
    try {
      // Not O_APPEND, with which Windows refuses to truncate.
      this.#fd = openSync(path, constants.O_RDWR | constants.O_CREAT, PRIVATE_FILE);
      this.#size = fstatSync(this.#fd).size;
    } catch (error) {
      throw diskError(path, error);
    }
    // Whoever wrote what is there may have been killed before its sync.
    this.#writes = this.#size > 0 ? 1 : 0;
  }

  get size(): number {
    return this.#size;
  }

  append(record: Uint8Array): void {
    if (this.#closing) throw new Error(`${this.#path} is closed`);
    try {
      for (let done = 0; done < record.length;) {
        done += writeSync(this.#fd, record, done, record.length - done, this.#size + done);
      }
    } catch (error) {
      this.truncate(this.#size);
      throw diskError(this.#path, error);
    }
    this.#size += record.length;
    this.#writes++;
  }

  truncate(size: number): void {
    this.#size = size;
    try {
      ftruncateSync(this.#fd, size);
    } catch (error) {
      throw diskError(this.#path, error);
    }
  }

  async synced(): Promise<void> {
    const wanted = this.#writes;
    while (this.#syncedWrites < wanted) {
      if (this.#closing) return this.#closing;
      await this.#joinSync();
    }
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#syncAndClose());
  }

  async #syncAndClose(): Promise<void> {
    try {
      while (this.#syncedWrites < this.#writes) await this.#joinSync();
    } finally {
      closeSync(this.#fd);
    }
  }

  #joinSync(): Promise<void> {
    return (this.#syncing ??= this.#sync().finally(() => (this.#syncing = undefined)));
  }

  async #sync(): Promise<void> {
    const covered = this.#writes;
    try {
      await syncData(this.#fd);
      if (!this.#nameIsSynced) await syncFolder(dirname(this.#path));
    } catch (error) {
      throw diskError(this.#path, error);
    }
    this.#nameIsSynced = true;
    this.#syncedWrites = covered;
  }
}
