import * as z from 'zod';
import { datedLine, REFUSALS } from '../../memory/facts.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Action, Tool, ToolContext } from '../../tools/tool.ts';
import { Notebook } from './notebook.ts';
import type { MemoryParts } from './parts.ts';

const rememberArgs = z.object({
  text: z.string(),
  importance: z.number().min(0).max(1).optional(),
  scope: z.enum(['speaker', 'chat', 'project']).optional(),
  replaces: z.number().optional(),
});
const recallArgs = z.object({ query: z.string() });
const listArgs = z.object({});
const forgetArgs = z.object({ text: z.string() });

const harmless = (): Action => ({ kind: 'harmless' });
const ownChat = (): Action => ({ kind: 'own-chat' });
const lines = (memories: Memory[]): string => memories.map(datedLine).join('\n') || 'No memories.';

export function memoryTools(parts: MemoryParts): Tool[] {
  const notebook = ({ contactId, senderId, projectId, confined }: ToolContext): Notebook =>
    new Notebook(parts, { contactId, speakerId: senderId, projectId: confined ? undefined : projectId });

  const remember: Tool<z.output<typeof rememberArgs>> = {
    name: 'remember',
    description: 'Keep a fact the user asks you to. replaces: number of the memory it corrects.',
    parameters: rememberArgs,
    action: ownChat,
    async run({ scope, replaces, ...draft }, context) {
      const result = notebook(context).remember(draft, scope, replaces);
      if (result.kind === 'refused') throw new Error(`Not stored. ${REFUSALS[result.why]}`);
      return `Stored: ${datedLine(result.memory)}`;
    },
  };
  const recall: Tool<z.output<typeof recallArgs>> = {
    name: 'recall',
    description: 'Search memories.',
    parameters: recallArgs,
    action: harmless,
    run: async ({ query }, context) => lines(await notebook(context).recall(query)),
  };
  const list: Tool = {
    name: 'list_memories',
    description: 'List the newest memories.',
    parameters: listArgs,
    action: harmless,
    async run(_args, context) {
      const { total, first } = notebook(context).list();
      return total > first.length ? `${lines(first)}\n${total} in all; use recall for the rest.` : lines(first);
    },
  };
  const forget: Tool<z.output<typeof forgetArgs>> = {
    name: 'forget',
    description: 'Forget a memory, by its words or #number.',
    parameters: forgetArgs,
    action: ownChat,
    async run({ text }, context) {
      const result = await notebook(context).forget(text);
      if (result.kind === 'one') return `Forgotten: ${datedLine(result.memory)}`;
      return `Nothing was forgotten. If one of these is meant, pass its #number:\n${lines(result.candidates)}`;
    },
  };
  return [remember, recall, list, forget];
}
