import { readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { describeError } from '../../base/errors.ts';
import type { TurnScope } from '../feature.ts';
import { phrases } from '../outbox/phrases.ts';
import type { Records } from '../records.ts';
import { OUTBOX_FOLDER, ownSubfolder } from './chat-files.ts';

/** Sends what the agent left in its chat's outbox folder, and returns a sentence for each file that could not go. */
export async function sendOutboxFolder(
  { outbox, settings, log }: Records,
  { session, chatFolder }: TurnScope,
): Promise<string[]> {
  const problems: string[] = [];
  try {
    for (const path of await filesIn(await ownSubfolder(chatFolder, OUTBOX_FOLDER))) {
      try {
        if ((await stat(path)).size > 0)
          await outbox.postFile({ contactId: session.contactId, sessionId: session.id }, path);
        await rm(path);
      } catch (error) {
        const cause = describeError(error).replaceAll(chatFolder, '.');
        problems.push(phrases[settings.get('language')].fileNotSent(basename(path), cause));
        // Left there, it would fail again after every turn.
        await rename(path, join(chatFolder, `unsent-${basename(path)}`));
      }
    }
  } catch (error) {
    log.warn(`The outbox folder of ${session.contactId} was not emptied: ${describeError(error)}`);
  }
  return problems;
}

/** Links are passed over, to files and to folders. */
async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const nested = entries.filter((entry) => entry.isDirectory()).map(({ name }) => filesIn(join(folder, name)));
  return [
    ...entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name)),
    ...(await Promise.all(nested)).flat(),
  ];
}
