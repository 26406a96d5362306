import { setImmediate } from 'node:timers/promises';
import { DAY_MS } from '../../base/clock.ts';
import { oneLine, refusalOf } from '../../memory/facts.ts';
import { EXPORT_FORMAT, type FileScope, readItem, readMemoryFile } from '../../memory/files.ts';
import type { Memory, Scope } from '../../memory/memory.ts';
import { SLICE_ROWS, slices } from '../../memory/slices.ts';
import type { ImportResult } from './api.ts';
import type { MemoryParts } from './parts.ts';

/** An old file's memories get this long to be recalled before they can fade. */
const GRACE_MS = 7 * DAY_MS;

/** One memory a line. */
export async function exportMemories({ memories, closing }: MemoryParts): Promise<string> {
  const scopes = new Map(memories.scopes.list().map((scope) => [scope.id, { scope, lines: [] as string[] }]));
  for await (const slice of slices((id, limit) => memories.where('id > ? ORDER BY id LIMIT ?', id, limit), closing)) {
    for (const memory of slice) {
      const line = JSON.stringify({ ...memory, id: undefined, scopeId: undefined, dueAt: undefined });
      scopes.get(memory.scopeId)?.lines.push(line);
    }
  }
  const blocks = [...scopes.values()].map(({ scope, lines }) => {
    const head = JSON.stringify(scope, ['contactId', 'kind', 'key', 'name', 'profile']).slice(0, -1);
    return `${head},"memories":[\n${lines.join(',\n')}\n]}`;
  });
  return `{"format":"${EXPORT_FORMAT}","scopes":[\n${blocks.join(',\n')}\n]}\n`;
}

export async function importMemories(parts: MemoryParts, json: string, contactId?: string): Promise<ImportResult> {
  const file = readMemoryFile(json);
  if (contactId !== undefined && new Set(file.map(({ chat }) => JSON.stringify(chat))).size > 1) {
    throw new Error('The file holds the memories of several chats, which cannot all go to one.');
  }
  const placed = file.map((source) => ({ source, scope: destinationOf(parts, source, contactId) }));
  const result = { added: 0, known: 0, refused: 0 };
  for (const { source, scope } of placed) await importScope(parts, source, scope, result);
  return result;
}

function destinationOf({ contacts }: MemoryParts, { chat, kind, key }: FileScope, chosenId?: string): Scope {
  if (chosenId !== undefined) {
    const { isGroup, chatId } = contacts.get(chosenId);
    return { contactId: chosenId, kind, key: kind === 'speaker' && !isGroup ? chatId : key };
  }
  if ('contactId' in chat) return { contactId: chat.contactId, kind, key };
  const contact = contacts.list().find(({ chatId }) => chatId === chat.talker);
  if (!contact) throw new Error(`No chat here has the id ${chat.talker}. Choose the chat that the file is for.`);
  return { contactId: contact.id, kind, key };
}

async function importScope(parts: MemoryParts, source: FileScope, scope: Scope, result: ImportResult): Promise<void> {
  const { store, memories, clock, closing } = parts;
  if (source.memories.length === 0) return;
  const scopeId = memories.scopes.ensure(scope, source.name);
  const speakers = memories.scopes
    .list()
    .filter((each) => each.contactId === scope.contactId && each.kind === 'speaker');
  for (let start = 0; start < source.memories.length; start += SLICE_ROWS) {
    await setImmediate();
    closing.throwIfAborted();
    store.commit(() => {
      for (const raw of source.memories.slice(start, start + SLICE_ROWS)) {
        const item = readItem(raw, source.isArchive ?? false, clock.now());
        // LingShu's archive names the speaker of each memory, but not their id.
        const speaker = source.isArchive ? speakers.find(({ name }) => name && name === item?.memberName) : undefined;
        const home = speaker?.id ?? scopeId;
        if (!item || refusalOf(item)) result.refused++;
        else if (memories.twinsOf(home, item).some((twin) => isSameRecord(twin, item))) result.known++;
        else {
          memories.insert(home, item, clock.now() + GRACE_MS);
          result.added++;
        }
      }
    });
  }
  if (!memories.scopes.get(scopeId).profile && !refusalOf({ text: source.profile })) {
    const [newest] = memories.active(scopeId, 'ORDER BY id DESC LIMIT 1');
    memories.scopes.setProfile(scopeId, oneLine(source.profile), newest?.id ?? 0);
  }
}

type Dated = Pick<Memory, 'createdAt' | 'archivedAt'>;

/** A fact can be in the archive and, said again later, in use as well. */
function isSameRecord(a: Dated, b: Dated): boolean {
  return a.createdAt === b.createdAt || (a.archivedAt === null) === (b.archivedAt === null);
}
