import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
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

  #documentPath({ id }: Part): string {
    return join(this.#folder, `${id}.md`);
  }
}
