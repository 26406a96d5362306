import { stripVTControlCharacters } from 'node:util';
import { decodeText } from '../files/encoding.ts';

/** The start says what ran and the end how it went, which matters more. */
const HEAD_BYTES = 4000;
const TAIL_BYTES = 12_000;
const NEWLINE = 0x0a;

/** Keeps both ends of an output of any length. */
export class BoundedOutput {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #total = 0;

  add(chunk: Buffer): void {
    this.#total += chunk.length;
    const room = HEAD_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room).subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  text(): string {
    const parts = this.#total > HEAD_BYTES + TAIL_BYTES ? this.#ends() : [this.#head, this.#tail];
    return stripVTControlCharacters(decodeText(Buffer.concat(parts)).text)
      .replaceAll('\r\n', '\n')
      .trimEnd();
  }

  /** Cut between lines where there are any, so that no character is split. */
  #ends(): Buffer[] {
    const head = this.#head.subarray(0, this.#head.lastIndexOf(NEWLINE) + 1 || HEAD_BYTES);
    const tail = this.#tail.subarray(this.#tail.subarray(0, TAIL_BYTES / 2).indexOf(NEWLINE) + 1);
    return [head, Buffer.from(`[${this.#total - head.length - tail.length} bytes left out]\n`), tail];
  }
}
