import { buildProfile, mergeDuplicates } from '../../memory/condense.ts';
import { dateIn } from '../../memory/dates.ts';
import { fromDraft, REFUSALS, refusalOf } from '../../memory/facts.ts';
import { retention } from '../../memory/forgetting.ts';
import type { StoredMemory } from '../../memory/memories.ts';
import type { Draft } from '../../memory/memory.ts';
import type { MemoryApi, MemoryView } from './api.ts';
import { dropListings, erase } from './erase.ts';
import { type MemoryParts, usesModel } from './parts.ts';
import { exportMemories, importMemories } from './transfer.ts';

function checked(draft: Draft): Draft {
  const refusal = refusalOf(draft);
  if (refusal) throw new Error(REFUSALS[refusal]);
  return draft;
}

/** Memory as the sidebar and the console use it. */
export function createMemoryApi(parts: MemoryParts): MemoryApi {
  const { memories, recall, contacts, projects, clock, closing, desk } = parts;
  const view = ({ dueAt, ...memory }: StoredMemory): MemoryView => ({
    ...memory,
    strength: retention(memory, clock.now()),
    fadesAt: dueAt ?? undefined,
  });
  const announced = <T>(work: Promise<T>): Promise<T> => work.finally(() => desk.changed('memories'));

  return {
    scopes: async () =>
      memories.scopes.list().map(({ id, contactId, kind, key, name, profile }) => ({
        id,
        contactId,
        kind,
        key,
        profile,
        name: kind === 'project' ? projects.nameOf(key, '') : name || key,
        chatName: contacts.find(contactId)?.name ?? contactId,
        active: memories.count(id),
        archived: memories.count(id, 'archived'),
      })),

    list: async ({ scopeId, archived, limit }) =>
      (archived
        ? memories.where('scopeId = ? AND archivedAt >= 0 ORDER BY archivedAt DESC, id DESC LIMIT ?', scopeId, limit)
        : memories.pinnedThenNewest(scopeId, limit)
      ).map(view),

    async search({ contactId, text, speakerId = contacts.find(contactId)?.chatId ?? '', projectId }) {
      return (await recall.forMessage({ contactId, speakerId, projectId }, text)).shown.map(view);
    },

    fading: async ({ withinMs, limit }) =>
      memories.where('dueAt <= ? ORDER BY dueAt LIMIT ?', clock.now() + withinMs, limit).map(view),

    async add(scope, draft) {
      const fact = fromDraft(checked(draft), 'desk', clock.now());
      return view(memories.keep(memories.scopes.ensure(scope), fact));
    },

    async edit(id, changes) {
      const before = memories.get(id);
      const { text = before.text, kind = before.kind, tags = before.tags } = changes;
      const { importance = before.importance, pinned = before.pinned } = changes;
      const next = fromDraft(checked({ text, kind, tags, importance, pinned }), before.source, clock.now());
      const isReworded = text !== before.text;
      if (isReworded) dropListings(parts, before);
      memories.edit(id, {
        text: isReworded ? next.text : text,
        kind,
        pinned,
        tags: next.tags,
        importance: next.importance,
        occurredAt: changes.occurredAt ?? (isReworded ? dateIn(next.text) : undefined) ?? before.occurredAt,
      });
    },

    forget: async (id) => memories.archive([memories.get(id)], 'forgotten'),
    restore: async (id) => memories.restore(id),
    delete: (id) => erase(parts, id),

    async clear(scopeId) {
      let count = 0;
      for await (const slice of memories.slicesOf(scopeId, closing)) {
        memories.archive(slice, 'forgotten');
        count += slice.length;
      }
      return count;
    },

    async mergeDuplicates(scopeId) {
      const { contactId } = memories.scopes.get(scopeId);
      return mergeDuplicates(parts, usesModel(parts, contactId) ? parts.askFor(contactId) : undefined, scopeId);
    },

    rebuildProfile: async (scopeId) =>
      announced(buildProfile(parts, parts.askFor(memories.scopes.get(scopeId).contactId), scopeId)),
    export: () => exportMemories(parts),
    import: (json, contactId) => announced(importMemories(parts, json, contactId)),
  };
}
