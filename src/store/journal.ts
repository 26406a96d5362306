import { AppendFile } from './append-file.ts';
import { journalPath } from './generations.ts';

/** The journal file in use, and those before it until they are synced. */
export class Journal {
  readonly #folder: string;
  readonly #retiring = new Set<AppendFile>();
  #generation: number;
  #file: AppendFile;

  constructor(folder: string, generation: number) {
    this.#folder = folder;
    this.#generation = generation;
    this.#file = new AppendFile(journalPath(folder, generation));
  }

  /** Returns the way to take the record back. */
  append(record: Uint8Array): () => void {
    const size = this.#file.size;
    this.#file.append(record);
    return () => this.#file.truncate(size);
  }

  /** Switches to a new file at once, and resolves to its generation when the old one is safely closed. */
  async rotate(): Promise<number> {
    const old = this.#file;
    this.#file = new AppendFile(journalPath(this.#folder, this.#generation + 1));
    const generation = ++this.#generation;
    this.#retiring.add(old);
    await old.close().finally(() => this.#retiring.delete(old));
    return generation;
  }

  async synced(): Promise<void> {
    await Promise.all([...this.#retiring, this.#file].map((file) => file.synced()));
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
