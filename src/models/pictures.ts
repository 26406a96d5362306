import { lstat, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode } from '../base/errors.ts';
import type { StoredFile, UserEntry } from '../store/transcript.ts';
import { pictureFormat } from './picture-format.ts';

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
  const source = await sourceOf(path);
  return source && readFile(source.path).then(toPicture, skipUnreadable);
}

/** How large each of a message's pictures may be, for all of them to be shown. */
export function pictureAllowance(count: number): number {
  return Math.min(MAX_PICTURE_BYTES, Math.floor(MAX_TOTAL_BYTES / Math.min(count, MAX_PICTURES)));
}

/** Where a picture over its allowance has the copy that is shown in its place. */
export function smallCopyOf(path: string): string {
  return `${path}.small.jpg`;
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
    const source = await sourceOf(file.path);
    if (source) sized.push({ file, bytes: source.bytes });
  }
  return sized;
}

async function sourceOf(original: string): Promise<{ path: string; bytes: number } | undefined> {
  for (const path of [smallCopyOf(original), original]) {
    const bytes = await plainFileSize(path);
    if (bytes !== undefined && bytes <= MAX_PICTURE_BYTES) return { path, bytes };
  }
  return undefined;
}

/** A guest's command may since have swapped the picture, or its folder, for a link to one of the owner's. */
export async function plainFileSize(path: string): Promise<number | undefined> {
  const [stats, folder] = await Promise.all([path, dirname(path)].map((each) => lstat(each).catch(skipUnreadable)));
  return stats?.isFile() && folder?.isDirectory() ? stats.size : undefined;
}

function toPicture(bytes: Buffer): Picture | undefined {
  const format = pictureFormat(bytes);
  return format && { mimeType: format.mimeType, base64: bytes.toString('base64') };
}

/** A picture that was deleted or locked since must not fail every later turn. */
function skipUnreadable(error: unknown): undefined {
  if (errorCode(error) === undefined) throw error;
  return undefined;
}
