import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS } from '../base/clock.ts';
import type { Records } from './records.ts';
import { ATTACHMENTS_FOLDER, ownSubfolder } from './turns/chat-files.ts';

/** Duplicates come within seconds, and a replayed batch within hours. */
const KEPT_FINGERPRINTS = 10_000;
/** Of each chat, so that a busy group cannot push out the owner's. */
const KEPT_QUOTABLES = { private: 2000, group: 300 };
const ASIDE_LIFE_MS = 30 * DAY_MS;

const ATTACHMENT_LIFE_MS = 30 * DAY_MS;
const ATTACHMENT_BYTES_PER_CHAT = 2 ** 30;

/** Bounds everything that would otherwise grow with use. Transcripts are the user's, and stay. */
export async function keepHouse({ store, contacts, clock }: Records): Promise<void> {
  store.commit(() => {
    store.run('DELETE FROM seen WHERE id <= (SELECT max(id) FROM seen) - ?', KEPT_FINGERPRINTS);

    store.run("DELETE FROM inbox WHERE state = 'aside' AND receivedAt < ?", clock.now() - ASIDE_LIFE_MS);
  });
  for (const { id, isGroup } of contacts.list()) {
    const oldest = store.get<{ id: number }>(
      'SELECT id FROM quotable WHERE contactId = ? ORDER BY id DESC LIMIT 1 OFFSET ?',
      id,
      KEPT_QUOTABLES[isGroup ? 'group' : 'private'],
    );
    if (oldest) store.run('DELETE FROM quotable WHERE contactId = ? AND id <= ?', id, oldest.id);
    const chatFolder = contacts.folderOf(id);
    const attachments = await stat(join(chatFolder, ATTACHMENTS_FOLDER)).catch(() => undefined);
    if (attachments) await trimAttachments(await ownSubfolder(chatFolder, ATTACHMENTS_FOLDER), clock.now());
  }
}

async function trimAttachments(folder: string, now: number): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > ATTACHMENT_BYTES_PER_CHAT || now - stats.mtimeMs > ATTACHMENT_LIFE_MS) await rm(path, { force: true });
  }
}
