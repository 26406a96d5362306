import { open } from 'node:fs/promises';

/** Most sessions' recent history fits in a read or two. */
const BLOCK_BYTES = 128 * 1024;
const NEWLINE = 0x0a;

export interface Line {
  position: number;
  text: string;
}

/** The lines before `end`, last first. The first one is what follows the last newline, so it is often empty. */
export async function* linesBackwards(path: string, end: number): AsyncGenerator<Line> {
  if (end === 0) return;
  const file = await open(path);
  try {
    let pieces: Buffer[] = [];
    const takeLine = (position: number, start: Buffer): Line => {
      const text = Buffer.concat([start, ...pieces.reverse()]).toString();
      pieces = [];
      return { position, text };
    };
    for (let blockEnd = end; blockEnd > 0; blockEnd -= BLOCK_BYTES) {
      const blockStart = Math.max(0, blockEnd - BLOCK_BYTES);
      let block = Buffer.alloc(blockEnd - blockStart);
      await file.read(block, 0, block.length, blockStart);
      for (let at = block.lastIndexOf(NEWLINE); at >= 0; at = block.lastIndexOf(NEWLINE)) {
        yield takeLine(blockStart + at + 1, block.subarray(at + 1));
        block = block.subarray(0, at);
      }
      if (blockStart === 0) yield takeLine(0, block);
      else pieces.push(block);
    }
  } finally {
    await file.close();
  }
}
