import { lstat, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode } from '../base/errors.ts';
import type { StoredFile, UserEntry } from '../store/transcript.ts';

export interface Picture {
  mimeType: string;
  base64: string;
}

/** In base64 this is 5 MB, the lowest limit among the large providers. */
export const MAX_PICTURE_BYTES = 3_750_000;
/** Every request carries its pictures again, so these two bound its upload and the time to serialize it. */
const MAX_TOTAL_BYTES = 6_000_000;
/** WeChat sends up to nine photos at once. */
export const MAX_PICTURES = 9;

/** The formats that every vision API reads. They refuse a picture whose declared type is not its real one. */
const SIGNATURES = [
  { mimeType: 'image/jpeg', start: /^ffd8ff/ },
  { mimeType: 'image/png', start: /^89504e47/ },
  { mimeType: 'image/gif', start: /^47494638/ },
  { mimeType: 'image/webp', start: /^52494646.{8}57454250/ },
];

interface SizedFile {
  file: StoredFile;
  bytes: number;
}

/** The pictures to show with these messages. The others are given by path and description. */
export async function loadPictures(messages: readonly UserEntry[]): Promise<Map<StoredFile, Picture>> {
  const sized = await Promise.all(messages.map(picturesWithinLimit));
  const pictures = new Map<StoredFile, Picture>();
  for (const { file } of newestBatch(sized)) {
    const picture = await loadPicture(file.path);
    if (picture) pictures.set(file, picture);
  }
  return pictures;
}

/** Undefined for a file that is gone, too large or in a format that models do not read. */
export async function loadPicture(path: string): Promise<Picture | undefined> {
  if ((await sizeWithinLimit(path)) === undefined) return undefined;
  return readFile(path).then(toPicture, skipUnreadable);
}

/** When a message's pictures do not fit, all earlier ones go at once: a sliding window would miss the cache each time. */
function newestBatch(messages: SizedFile[][]): SizedFile[] {
  let batch: SizedFile[] = [];
  for (const files of messages) {
    if (!fits([...batch, ...files])) batch = [];
    for (const file of files) if (fits([...batch, file])) batch.push(file);
  }
  return batch;
}

function fits(files: SizedFile[]): boolean {
  return files.length <= MAX_PICTURES && files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_TOTAL_BYTES;
}

async function picturesWithinLimit({ files = [] }: UserEntry): Promise<SizedFile[]> {
  const sized: SizedFile[] = [];
  for (const file of files.filter(({ kind }) => kind === 'image')) {
    const bytes = await sizeWithinLimit(file.path);
    if (bytes !== undefined) sized.push({ file, bytes });
  }
  return sized;
}

/** A guest's command may since have swapped the picture, or its folder, for a link to one of the owner's. */
async function sizeWithinLimit(path: string): Promise<number | undefined> {
  const [stats, folder] = await Promise.all([path, dirname(path)].map((each) => lstat(each).catch(skipUnreadable)));
  return stats?.isFile() && folder?.isDirectory() && stats.size <= MAX_PICTURE_BYTES ? stats.size : undefined;
}

function toPicture(bytes: Buffer): Picture | undefined {
  const head = bytes.toString('hex', 0, 12);
  const format = SIGNATURES.find(({ start }) => start.test(head));
  return format && { mimeType: format.mimeType, base64: bytes.toString('base64') };
}

/** A picture that was deleted or locked since must not fail every later turn. */
function skipUnreadable(error: unknown): undefined {
  if (errorCode(error) === undefined) throw error;
  return undefined;
}
