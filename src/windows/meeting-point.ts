import { createHmac, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../store/disk.ts';

const SECRET_BYTES = 32;

/** Where the windows of one data folder find each other, and how they know each other. */
export interface MeetingPoint {
  address: string;
  secret: Buffer;
  /** The lock, on systems where the address is a file that outlives its listener. */
  lockFile?: string;
}

export async function findMeetingPoint(folder: string): Promise<MeetingPoint> {
  await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const home = join(await realpath(folder), 'windows');
  const secret = await readOrCreateSecret(home);
  // The path is mixed in so that a copy of the data folder gets a leader of its own.
  const name = `wechat-bridge-${createHmac('sha256', secret).update(home).digest('hex').slice(0, 32)}`;
  if (process.platform === 'win32') return { secret, address: `\\\\.\\pipe\\${name}` };
  if (process.platform === 'linux') return { secret, address: `\0${name}` };
  // A socket's path ends at 104 bytes, which rules out the data folder, and TMPDIR can differ between windows.
  return { secret, address: `/tmp/${name}.sock`, lockFile: join(home, 'lock') };
}

/** A folder cannot be renamed over one that has content, so of windows that start together only the first wins. */
async function readOrCreateSecret(home: string): Promise<Buffer> {
  const path = join(home, 'secret');
  if (!existsSync(path)) {
    const draft = await mkdtemp(`${home}-`);
    try {
      await writeFile(join(draft, 'secret'), randomBytes(SECRET_BYTES), { mode: PRIVATE_FILE, flush: true });
      await rename(draft, home);
    } catch (error) {
      await rm(draft, { recursive: true, force: true });
      if (!existsSync(path)) throw error;
    }
  }
  const secret = await readFile(path);
  if (secret.length < SECRET_BYTES) throw new Error(`${path} is damaged. Close all windows and delete ${home}.`);
  return secret;
}
