import { open, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { AttachmentTooLargeError } from '../channel.ts';

/** The same on every channel, since the refusal in the chat names it. */
const MAX_DOWNLOAD_BYTES = 100 * 1024 * 1024;
/** In code points: at four bytes each, with an extension, under the 255 bytes that a file name may have. */
const MAX_STEM_CHARS = 60;

/** Writes a new file, and leaves none behind when it throws. */
export async function saveDownload(path: string, source: () => AsyncIterable<Buffer> | Buffer[]): Promise<void> {
  const file = await open(path, 'wx', 0o600);
  try {
    let bytes = 0;
    for await (const chunk of source()) {
      bytes += chunk.length;
      if (bytes > MAX_DOWNLOAD_BYTES) throw new AttachmentTooLargeError('The file is larger than 100 MB');
      await file.writeFile(chunk);
    }
    await file.close();
  } catch (error) {
    await file.close();
    await rm(path, { force: true });
    throw error;
  }
}

/** A name without folders that Windows takes too. */
export function bareName(name: string): string {
  const cleaned = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_').replace(/[. ]+$/, '');
  const extension = /^\.\w{1,10}$/.test(extname(cleaned)) ? extname(cleaned) : '';
  const stem = Array.from(cleaned.slice(0, cleaned.length - extension.length)).slice(0, MAX_STEM_CHARS);
  const bare = (stem.join('') + extension).replace(/[. ]+$/, '') || 'file';
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(bare) ? `_${bare}` : bare;
}
