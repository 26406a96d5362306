import type { Feature, TurnScope } from '../../bridge/feature.ts';
import type { InboxItem } from '../../bridge/inbox/inbox.ts';
import { datedLine } from '../../memory/facts.ts';
import type { Viewpoint } from '../../memory/memory.ts';
import { ownWords } from '../../memory/remarks.ts';
import { PROFILE_LABEL } from './erase.ts';
import { type MemoryParts, usesModel, viewpointOf } from './parts.ts';
import { memoryTools } from './tools.ts';
import type { Upkeep } from './upkeep.ts';

function viewpointIn({ contact, sender, session, confined }: TurnScope): Viewpoint {
  return viewpointOf(contact, sender, confined ? undefined : session.projectId);
}

/** Memory's part in a turn: recall before it, tools during it, and extraction after it. */
export function memoryInTurns(parts: MemoryParts, upkeep: Upkeep): Feature {
  const { access, chatSettings, memories, recall } = parts;
  const tools = memoryTools(parts);
  const isOn = ({ contact }: TurnScope): boolean => chatSettings.get(contact.id, 'memory.enabled');
  /** With what a model heard in a voice message, which the message itself does not hold. */
  const wordsOf = new WeakMap<InboxItem, string>();

  /** A job's prompt and a self-test are not the speaker's words, nor is what the owner types into another's chat. */
  function isSpoken({ contact }: TurnScope, { notes }: InboxItem): boolean {
    return notes.header === undefined && (!notes.fromDesk || access.roleOfChat(contact) === 'owner');
  }

  return {
    name: 'memory',
    tools: (scope) => (isOn(scope) ? tools : undefined),

    async context(scope, item, words) {
      if (!isOn(scope)) return undefined;
      wordsOf.set(item, words);
      const { profile, shown, hits } = await recall.forMessage(viewpointIn(scope), words);
      if (isSpoken(scope, item)) memories.review(hits);
      const blocks = [
        profile && PROFILE_LABEL + profile,
        shown.length > 0 && `Memories, as they stand now:\n${shown.map(datedLine).join('\n')}`,
      ];
      return blocks.filter(Boolean).join('\n') || undefined;
    },

    answered(scope) {
      if (!usesModel(parts, scope.contact.id) || scope.sender.isBot || scope.sender.unidentified) return;
      const spoken = scope.items.filter((item) => isSpoken(scope, item));
      const text = spoken.flatMap((item) => ownWords(wordsOf.get(item) ?? item.message.text) ?? []).join('\n');
      const at = spoken[0]?.message.createdAt;
      if (text && at !== undefined)
        upkeep.add({ ...viewpointIn(scope), text, at, isGroup: scope.contact.isGroup === 1 });
    },
  };
}
