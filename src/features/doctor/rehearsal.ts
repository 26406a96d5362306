import { randomUUID } from 'node:crypto';
import type { TurnResult } from '../../agents/agent.ts';
import type { Contact } from '../../bridge/contacts.ts';
import type { TurnScope } from '../../bridge/feature.ts';
import { joinBlocks } from '../../bridge/outbox/plan.ts';
import { DAILY } from '../../bridge/projects.ts';
import { baseInstructions } from '../../bridge/turns/instructions.ts';
import { createToolContext } from '../../bridge/turns/tool-context.ts';
import { specOf } from '../../tools/specs.ts';
import { scratchTranscript } from '../agents/scratch-transcript.ts';
import type { FeatureParts } from '../parts.ts';

const NO_TOOLS = 'Not run: this is a self-test, in which no tool runs.';

export interface Rehearsal {
  contact: Contact;
  projectId: string;
  text: string;
  signal: AbortSignal;
}

/** A turn of the built-in agent with the chat's real instructions and tool list. No tool runs, and nothing is stored. */
export async function rehearse(
  { bridge, builtinAgent }: FeatureParts,
  { contact, projectId, text, signal }: Rehearsal,
): Promise<TurnResult & { toolCount: number }> {
  const { features, contacts, chatSettings, settings, clock } = bridge;
  const id = randomUUID();
  const chatFolder = contacts.folderOf(contact.id);
  const scope: TurnScope = {
    contact,
    session: {
      id,
      contactId: contact.id,
      projectId,
      title: '',
      usedAt: clock.now(),
      archived: 0,
      autoRouted: 0,
      news: '',
    },
    sender: { id: contact.chatId },
    confined: false,
    folder: projectId === DAILY ? chatFolder : projectId,
    chatFolder,
    items: [],
  };
  const [instructions, tools] = await Promise.all([
    features.collect((feature) => feature.instructions?.(scope)),
    features.collect((feature) => feature.tools?.(scope)),
  ]);
  const allowed = tools.flat().filter(({ name }) => !features.some((feature) => feature.forbidsTool?.(scope, name)));
  const result = await builtinAgent.run({
    sessionId: id,
    folder: scope.folder,
    transcript: scratchTranscript({ type: 'user', at: clock.now(), inboxId: 0, text }),
    instructions: joinBlocks(baseInstructions(scope, settings.get('language')), ...instructions),
    model: chatSettings.override(contact.id, 'model'),
    toolbox: {
      specs: allowed.map(specOf),
      execute: async () => ({ text: NO_TOOLS, failed: true }),
      permit: async () => ({ allowed: false, guidance: NO_TOOLS }),
    },
    toolContext: createToolContext(bridge, scope, { id, signal, waitFor: (answer) => answer }),
    signal,
    // A turn that is out of time must answer after its first round of tool calls.
    workedMs: () => Infinity,
    takeNewMessages: async () => {},
    onText() {},
  });
  return { ...result, toolCount: allowed.length };
}
