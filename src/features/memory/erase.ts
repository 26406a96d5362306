import type { Memory } from '../../memory/memory.ts';
import type { Entry } from '../../store/transcript.ts';
import type { MemoryParts } from './parts.ts';

/** Starts the line of a message's context that holds the profile. */
export const PROFILE_LABEL = 'About the speaker: ';
/** Lists in the chat show this much of a memory. */
export const LISTED_CHARS = 60;

const DELETED = '(deleted)';
/** The tools whose arguments spell a memory out. An external agent puts a prefix before the name. */
const WRITING_TOOL = /remember|forget/;

/** Removes a memory, and the copies that the bridge made of it. What the user and the model said stays. */
export async function erase({ store, memories, transcripts, desk, closing }: MemoryParts, id: number): Promise<void> {
  const memory = memories.get(id);
  const { contactId } = memories.scopes.get(memory.scopeId);
  // In the archive it is copied no further, and can be deleted again if this is cut short.
  memories.archive([memory], 'forgotten');
  for (const session of store.all<{ id: string }>('SELECT id FROM sessions WHERE contactId = ?', contactId)) {
    closing.throwIfAborted();
    await transcripts.shorten(session.id, eraserOf(memory));
  }
  desk.changed('transcript');
  dropListings({ store, memories }, memory);
  await memories.delete(id);
}

/** Replies to commands are kept in case they are quoted. Only its words find a memory there, so rewording drops them too. */
export function dropListings({ store, memories }: Pick<MemoryParts, 'store' | 'memories'>, memory: Memory): void {
  store.run(
    `DELETE FROM quotable WHERE contactId = ? AND sessionId IS NULL AND instr(content ->> 'text', ?)`,
    memories.scopes.get(memory.scopeId).contactId,
    memory.text.slice(0, LISTED_CHARS).toWellFormed(),
  );
}

/** Takes a session's entries, newest first. Copies are found by number, so those of an earlier wording go too. */
function eraserOf({ id }: Memory): (entry: Entry) => Entry | undefined {
  const copy = new RegExp(`#${id} \\[\\d{4}-\\d\\d-\\d\\d\\] .+`, 'g');
  const profile = new RegExp(`^${PROFILE_LABEL}.*\\n?`, 'm');
  const callIds = new Set<string>();
  return (entry) => {
    if (entry.type === 'user') {
      const context = entry.context?.replace(copy, DELETED).replace(profile, '');
      return context === entry.context ? undefined : { ...entry, context: context || undefined };
    }
    if (entry.type === 'tool-result') {
      const text = entry.text.replace(copy, DELETED);
      if (text === entry.text) return undefined;
      callIds.add(entry.callId);
      return { ...entry, text };
    }
    if (entry.type !== 'assistant') return undefined;
    const writing = entry.toolCalls.filter((call) => callIds.has(call.id) && WRITING_TOOL.test(call.name));
    const toolCalls = entry.toolCalls.map((call) => (writing.includes(call) ? { ...call, arguments: '{}' } : call));
    return writing.length > 0 ? { ...entry, toolCalls } : undefined;
  };
}
