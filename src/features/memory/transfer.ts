import { DAY_MS } from '../../base/clock.ts';
import { oneLine, refusalOf } from '../../memory/facts.ts';
import { type MemoryFile, type ScopeHead, withMemoryFile } from '../../memory/file-reader.ts';
import { EXPORT_FORMAT } from '../../memory/files.ts';
import type { Memory, Scope } from '../../memory/memory.ts';
import { slices } from '../../memory/slices.ts';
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

export function importMemories(parts: MemoryParts, json: string, contactId?: string): Promise<ImportResult> {
  return withMemoryFile(json, { now: parts.clock.now(), closing: parts.closing }, async (file) => {
    if (contactId !== undefined && new Set(file.scopes.map(({ chat }) => JSON.stringify(chat))).size > 1) {
      throw new Error('The file holds the memories of several chats. Import it into the chats that it names.');
    }
    const placed = file.scopes.map((source) => ({ source, scope: destinationOf(parts, source, contactId) }));
    const result = { added: 0, known: 0, refused: 0 };
    for (const { source, scope } of placed) await importScope(parts, { file, source, scope }, result);
    return result;
  });
}

function destinationOf({ contacts }: MemoryParts, { chat, kind, key }: ScopeHead, chosenId?: string): Scope {
  if (chosenId !== undefined) {
    const { isGroup, chatId } = contacts.get(chosenId);
    return { contactId: chosenId, kind, key: kind === 'speaker' && !isGroup ? chatId : key };
  }
  if ('contactId' in chat) return { contactId: chat.contactId, kind, key };
  const contact = contacts.list().find(({ chatId }) => chatId === chat.talker);
  if (!contact) throw new Error(`No chat here has the id ${chat.talker}. Choose the chat that the file is for.`);
  return { contactId: contact.id, kind, key };
}

async function importScope(
  { store, memories, clock }: MemoryParts,
  { file, source, scope }: { file: MemoryFile; source: ScopeHead; scope: Scope },
  result: ImportResult,
): Promise<void> {
  if (source.count === 0) return;
  const scopeId = memories.scopes.ensure(scope, source.name);
  const speakers = (source.isArchive ? memories.scopes.list() : []).filter(
    ({ contactId, kind, name }) => contactId === scope.contactId && kind === 'speaker' && name,
  );
  for await (const slice of file.slicesOf(source)) {
    store.commit(() => {
      for (const item of slice) {
        // LingShu's archive names the speaker of each memory, but not their id.
        const home = speakers.find(({ name }) => name === item?.memberName)?.id ?? scopeId;
        if (!item) result.refused++;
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
