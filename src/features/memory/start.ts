import { SECOND_MS } from '../../base/clock.ts';
import { reportFault } from '../../bridge/core.ts';
import { ownerContact } from '../../bridge/records.ts';
import { askWith } from '../../memory/ask.ts';
import { Meanings } from '../../memory/meanings.ts';
import { Memories } from '../../memory/memories.ts';
import type { Viewpoint } from '../../memory/memory.ts';
import { Recall } from '../../memory/recall.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import type { MemoryApi } from './api.ts';
import { createMemoryApi } from './desk.ts';
import { Notebook } from './notebook.ts';
import { type MemoryParts, viewpointOf } from './parts.ts';
import { memoryInTurns } from './turns.ts';
import { Upkeep } from './upkeep.ts';

/** Once the editor has started, the owner's memories are indexed, so that their first message need not wait for it. */
const WARM_UP_AFTER_MS = 5 * SECOND_MS;

export interface MemoryFeature extends StartedFeature<MemoryApi> {
  notebook(viewpoint: Viewpoint): Notebook;
}

export function startMemory({ bridge, models, embeddings }: FeatureParts): MemoryFeature {
  const { chatSettings, closing, desk } = bridge;
  const memories = new Memories(bridge);
  const meanings = new Meanings({ ...bridge, memories, embeddings, onMissing: (scopeId) => upkeep.tend(scopeId) });
  const recall = new Recall({ ...bridge, memories, meanings });
  const parts: MemoryParts = {
    ...bridge,
    memories,
    meanings,
    recall,
    askFor(contactId) {
      const choice = chatSettings.get(contactId, 'memory.model') || chatSettings.override(contactId, 'model');
      return askWith(models.route(choice), closing);
    },
  };
  const upkeep: Upkeep = new Upkeep(parts);
  const following = memories.onChange(({ kind, memory }) => {
    desk.changed('memories');
    if (kind !== 'strength') upkeep.tend(memory.scopeId);
  });
  bridge.features.add(memoryInTurns(parts, upkeep));
  const warmUp = bridge.clock.after(WARM_UP_AFTER_MS, () => {
    const owner = ownerContact(bridge);
    if (!owner || !chatSettings.get(owner.id, 'memory.enabled')) return;
    const viewpoint = viewpointOf(owner, { id: owner.chatId }, owner.projectId);
    recall.prepare(viewpoint).catch((error: unknown) => reportFault(bridge, 'Indexing memories', error));
  });

  return {
    api: createMemoryApi(parts),
    notebook: (viewpoint) => new Notebook(parts, viewpoint),
    stop() {
      warmUp[Symbol.dispose]();
      following[Symbol.dispose]();
      recall[Symbol.dispose]();
      upkeep.stop();
    },
  };
}
