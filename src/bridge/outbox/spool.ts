import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { DAY_MS } from '../../base/clock.ts';
import type { OutboundContent } from '../../channels/channel.ts';
import type { StoredFile } from '../../store/transcript.ts';
import type { Part } from './parts.ts';

export function kindOfFile(path: string): StoredFile['kind'] {
  const extension = extname(path).toLowerCase();
  if (['.png', '.jpg', '.jpeg', '.gif', '.webp', '.bmp'].includes(extension)) return 'image';
  return extension === '.mp4' ? 'video' : 'file';
}

/** Copies of the files that wait in the outbox, so that a held file goes out as it was when it was sent. */
export class Spool {
  readonly #folder: string;

  constructor(dataFolder: string) {
    this.#folder = join(dataFolder, 'outgoing');
  }

  async keep(path: string): Promise<string> {
    const copy = join(this.#folder, randomUUID() + extname(path));
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await copyFile(path, copy);
    return copy;
  }

  async contentOf(part: Part): Promise<OutboundContent> {
    if (part.content.kind !== 'document') return part.content;
    const path = this.#documentPath(part);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeFile(path, part.content.text);
    return { kind: 'file', path, name: part.content.name };
  }

  async discard(part: Part): Promise<void> {
    if (part.content.kind === 'text') return;
    await rm(part.content.kind === 'document' ? this.#documentPath(part) : part.content.path, { force: true });
  }

  /** What a crash or a withdrawn letter left behind. A fresh copy may be about to get its part. */
  async removeAllBut(wanted: string[], now: number): Promise<void> {
    if (!existsSync(this.#folder)) return;
    for (const name of await readdir(this.#folder)) {
      const path = join(this.#folder, name);
      const copiedAt = (await stat(path).catch(() => undefined))?.ctimeMs ?? now;
      if (now - copiedAt > DAY_MS && !wanted.some((each) => basename(each) === name)) await rm(path, { force: true });
    }
  }

  #documentPath({ id }: Part): string {
    return join(this.#folder, `${id}.md`);
  }
}
