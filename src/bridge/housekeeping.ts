import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS } from '../base/clock.ts';
import type { Store } from '../store/store.ts';
import type { Contact } from './contacts.ts';
import { reportFault } from './core.ts';
import type { Records } from './records.ts';
import { ATTACHMENTS_FOLDER, ownSubfolder, SHARED_ATTACHMENTS_FOLDER } from './turns/chat-files.ts';

/** Duplicates come within seconds, and a replayed batch within hours. */
const KEPT_FINGERPRINTS = 10_000;
/** Of each chat, so that a busy group cannot push out the owner's. */
const KEPT_QUOTABLES = { private: 2000, group: 300 };
/** They are listed so that the owner can admit them, and come back when they write again. */
const KEPT_STRANGERS = 200;
const ASIDE_LIFE_MS = 30 * DAY_MS;

const ATTACHMENT_LIFE_MS = 30 * DAY_MS;
const ATTACHMENT_BYTES_PER_FOLDER = 2 ** 30;

/** Bounds everything that would otherwise grow with use. Transcripts are the user's, and stay. */
export async function keepHouse(records: Records): Promise<void> {
  const { store, contacts, outbox, settings, clock } = records;
  store.commit(() => {
    store.run('DELETE FROM seen WHERE id <= (SELECT max(id) FROM seen) - ?', KEPT_FINGERPRINTS);
    store.run("DELETE FROM inbox WHERE state = 'aside' AND receivedAt < ?", clock.now() - ASIDE_LIFE_MS);
  });
  forgetOldStrangers(records);
  // A folder that cannot be trimmed must not spare the others.
  const trim = (folder: string, name: string): Promise<void> =>
    trimAttachments(folder, name, clock.now()).catch((error: unknown) =>
      reportFault(records, `Trimming ${folder}`, error),
    );
  for (const contact of contacts.list()) {
    trimQuotables(store, contact);
    await trim(contacts.folderOf(contact.id), ATTACHMENTS_FOLDER);
  }
  const sharedFolder = settings.get('guests.sharedFolder');
  if (sharedFolder) await trim(sharedFolder, SHARED_ATTACHMENTS_FOLDER);
  await outbox.removeStrayFiles();
}

function forgetOldStrangers({ store, access, desk }: Records): void {
  const leftNothing = ['sessions', 'inbox', 'outbox', 'quotable', 'chat_settings', 'memory_scopes'].map(
    (table) => `id NOT IN (SELECT contactId FROM ${table})`,
  );
  const unknown = store.all<Contact>(
    `SELECT * FROM contacts WHERE heardAt > 0 AND ${leftNothing.join(' AND ')} ORDER BY heardAt DESC`,
  );
  const old = unknown.filter((contact) => access.roleOfChat(contact) === 'stranger').slice(KEPT_STRANGERS);
  if (old.length === 0) return;
  store.commit(() => {
    for (const { id } of old) {
      store.run('DELETE FROM budgets WHERE contactId = ?', id);
      store.run('DELETE FROM contacts WHERE id = ?', id);
    }
  });
  desk.changed('contacts', 'state');
}

function trimQuotables(store: Store, { id, isGroup }: Contact): void {
  const oldest = store.get<{ id: number }>(
    'SELECT id FROM quotable WHERE contactId = ? ORDER BY id DESC LIMIT 1 OFFSET ?',
    id,
    KEPT_QUOTABLES[isGroup ? 'group' : 'private'],
  );
  if (oldest) store.run('DELETE FROM quotable WHERE contactId = ? AND id <= ?', id, oldest.id);
}

async function trimAttachments(parent: string, subfolder: string, now: number): Promise<void> {
  if (!(await stat(join(parent, subfolder)).catch(() => undefined))) return;
  const folder = await ownSubfolder(parent, subfolder);
  const entries = await readdir(folder, { withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > ATTACHMENT_BYTES_PER_FOLDER || now - stats.mtimeMs > ATTACHMENT_LIFE_MS)
      await rm(path, { force: true });
  }
}
