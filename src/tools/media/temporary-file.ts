import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Media {
  name: string;
  bytes: Buffer;
}

/** Outside the chat's folder, where the agent could swap the file for a link. */
export async function withTemporaryFile<T>(media: Media, use: (path: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'wechat-media-'));
  try {
    const path = join(folder, media.name);
    await writeFile(path, media.bytes);
    return await use(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
