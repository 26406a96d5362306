import { mkdir, realpath } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Attachment } from '../../channels/channel.ts';
import type { TurnScope } from '../feature.ts';

export const ATTACHMENTS_FOLDER = 'attachments';
/** In the guests' shared folder, where `attachments` may be the user's own. Old files in it are deleted. */
export const SHARED_ATTACHMENTS_FOLDER = 'wechat-attachments';
export const OUTBOX_FOLDER = 'outbox';

/** In code points: at four bytes each, well under every file system's 255 bytes. */
const MAX_NAME_CHARS = 48;

const DEFAULT_NAMES = { image: 'picture.jpg', voice: 'voice.silk', video: 'video.mp4', file: 'file' };

/** A name that is safe on every system. The prefix keeps it from being hidden, reserved or special. */
export function attachmentName(prefix: string, { name, kind }: Attachment): string {
  const cleaned = (name?.split(/[\\/]/).at(-1) ?? '').replace(/[^\p{L}\p{N}\p{M} ._()（）【】《》、，+-]/gu, '_');
  const extension = /^\.\w{1,10}$/.test(extname(cleaned)) ? extname(cleaned) : '';
  const stem = Array.from(cleaned.slice(0, cleaned.length - extension.length)).slice(0, MAX_NAME_CHARS);
  return `${prefix}-${(stem.join('') + extension).replace(/[. ]+$/, '') || DEFAULT_NAMES[kind]}`;
}

/** Outside any project, and within a guest's reach. */
export function attachmentsFolderOf({ confined, folder, chatFolder }: TurnScope): Promise<string> {
  const isShared = confined && folder !== chatFolder;
  return isShared ? ownSubfolder(folder, SHARED_ATTACHMENTS_FOLDER) : ownSubfolder(chatFolder, ATTACHMENTS_FOLDER);
}

/** The agent can write in the chat's folder, so a folder in it may have become a link to somewhere else. */
export async function ownSubfolder(chatFolder: string, name: string): Promise<string> {
  const folder = join(chatFolder, name);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await realpath(folder)) !== join(await realpath(chatFolder), name)) throw new Error(`${name} is a link`);
  return folder;
}
