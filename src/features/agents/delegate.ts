import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Agent } from '../../agents/agent.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { defineTool } from '../../tools/specs.ts';
import type { Tool } from '../../tools/tool.ts';
import { createToolbox } from '../../tools/toolbox.ts';
import { scratchTranscript } from './scratch-transcript.ts';

const INSTRUCTIONS = 'Another assistant hands you this task. Do it, then report briefly what you did.';

/** Lets the built-in agent hand a task to an external one, whose steps meet the policy like its own. */
export function delegateTool(
  bridge: Bridge,
  agentIds: string[],
  agentOf: (agentId: string, contactId: string) => Agent,
): Tool {
  const { clock, transcripts } = bridge;
  return defineTool({
    name: 'delegate',
    description: 'Hand a task to another agent.',
    parameters: z.object({ agent: z.enum(agentIds), task: z.string().min(1) }),
    action: () => ({ kind: 'own-chat' }),
    run: ({ agent: agentId, task }, context) =>
      transcripts.use(context.sessionId, async (chatTranscript) => {
        const agent = agentOf(agentId, context.contactId);
        const sessionId = randomUUID();
        // In the chat's own transcript the whole task is one step, so after a crash the user is asked about it as a whole.
        const transcript = scratchTranscript({ type: 'user', at: clock.now(), inboxId: 0, text: task });
        const startedAt = clock.now();
        let waitedMs = 0;
        const toolbox = createToolbox({ ...bridge, tools: [], context, transcript: chatTranscript });
        try {
          const { text } = await agent.run({
            sessionId,
            folder: context.folder,
            transcript,
            instructions: INSTRUCTIONS,
            model: undefined,
            toolbox: {
              ...toolbox,
              permit(action) {
                const askedAt = clock.now();
                return toolbox.permit(action).finally(() => (waitedMs += clock.now() - askedAt));
              },
            },
            toolContext: context,
            signal: context.signal,
            workedMs: () => clock.now() - startedAt - waitedMs,
            takeNewMessages: () => Promise.resolve(),
            onText() {},
          });
          return text;
        } finally {
          await agent.release?.(sessionId);
        }
      }),
  });
}
