import type { Feature, TurnScope } from '../../bridge/feature.ts';
import type { InboxItem } from '../../bridge/inbox/inbox.ts';
import { datedLine } from '../../memory/facts.ts';
import type { Viewpoint } from '../../memory/memory.ts';
import { ownWords } from '../../memory/remarks.ts';
import { type MemoryParts, usesModel, viewpointOf } from './parts.ts';
import { memoryTools } from './tools.ts';
import type { Upkeep } from './upkeep.ts';

function viewpointIn({ contact, sender, session, confined }: TurnScope): Viewpoint {
  return viewpointOf(contact, sender, confined ? undefined : session.projectId);
}

/** A job's prompt, a self-test and words typed at the desk are not the speaker's. */
function isSpoken({ notes }: InboxItem): boolean {
  return notes.header === undefined && !notes.fromDesk;
}

/** Memory's part in a turn: recall before it, tools during it, and extraction after it. */
export function memoryInTurns(parts: MemoryParts, upkeep: Upkeep): Feature {
  const { chatSettings, memories, recall } = parts;
  const tools = memoryTools(parts);
  const isOn = ({ contact }: TurnScope): boolean => chatSettings.get(contact.id, 'memory.enabled');
  return {
    name: 'memory',
    tools: (scope) => (isOn(scope) ? tools : undefined),

    async context(scope, item) {
      if (!isOn(scope)) return undefined;
      const { profile, shown, hits } = await recall.forMessage(viewpointIn(scope), item.message.text);
      if (isSpoken(item)) memories.review(hits);
      const blocks = [
        profile && `About the speaker: ${profile}`,
        shown.length > 0 && `Memories, as they stand now:\n${shown.map(datedLine).join('\n')}`,
      ];
      return blocks.filter(Boolean).join('\n') || undefined;
    },

    answered(scope) {
      if (!usesModel(parts, scope.contact.id) || scope.sender.isBot) return;
      const spoken = scope.items.filter(isSpoken).map(({ message }) => message);
      const text = spoken.flatMap((message) => ownWords(message.text) ?? []).join('\n');
      const at = spoken[0]?.createdAt;
      if (text && at !== undefined)
        upkeep.add({ ...viewpointIn(scope), text, at, isGroup: scope.contact.isGroup === 1 });
    },
  };
}
