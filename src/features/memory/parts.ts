import type { Bridge } from '../../bridge/bridge.ts';
import type { Contact } from '../../bridge/contacts.ts';
import { DAILY } from '../../bridge/projects.ts';
import type { Sender } from '../../channels/channel.ts';
import type { Ask } from '../../memory/ask.ts';
import type { Meanings } from '../../memory/meanings.ts';
import type { Memories } from '../../memory/memories.ts';
import type { Viewpoint } from '../../memory/memory.ts';
import type { Recall } from '../../memory/recall.ts';

export interface MemoryParts extends Bridge {
  memories: Memories;
  recall: Recall;
  meanings: Meanings;
  /** The memory model of a chat. */
  askFor(contactId: string): Ask;
}

/** Pass no project for a guest or a group. */
export function viewpointOf(contact: Contact, sender: Sender, projectId: string | undefined): Viewpoint {
  return {
    contactId: contact.id,
    speakerId: sender.id,
    speakerName: sender.remark ?? sender.groupNickname ?? sender.nickname,
    projectId: projectId === DAILY ? undefined : projectId,
  };
}

/** Whether a model may work on a chat's memories unasked. */
export function usesModel({ chatSettings }: Bridge, contactId: string): boolean {
  return chatSettings.get(contactId, 'memory.enabled') && chatSettings.get(contactId, 'memory.extract');
}
