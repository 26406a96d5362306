import { DAILY } from '../bridge/projects.ts';
import { BUILTIN } from '../settings/groups/agents.ts';
import { phrases } from './agents-phrases.ts';
import type { Command, CommandContext } from './command.ts';
import { matching } from './parse.ts';
import { phrases as commonPhrases } from './phrases.ts';
import { currentProject, projectName } from './place.ts';

export function currentAgent(context: CommandContext): string {
  return context.agents.choices.agentFor(context.contact.id, currentProject(context), !context.admin);
}

const agent: Command = {
  name: 'agent',
  aliases: ['agents', '智能体'],
  usage: { en: '[number or name]', zh: '[序号或名称]' },
  summary: { en: 'lists the agents, or switches the one that works here', zh: '列出智能体，或切换这里用的智能体' },
  palette: [{ id: 'switchAgent', title: { en: 'Switch Agent', zh: '切换智能体' } }],
  run(context) {
    const { bridge, agents, contact, argument, language } = context;
    const say = phrases[language];
    const current = currentAgent(context);
    const all = [{ id: BUILTIN, name: say.builtin }, ...agents.choices.external];
    if (!argument && all.length === 1 && current === BUILTIN) return { text: say.onlyBuiltin };
    const found = argument ? matching(argument, all, ({ id, name }) => [name, id]) : all;
    const [chosen] = found;
    if (!chosen) return { text: say.noSuchAgent(argument) };
    if (!argument || found.length > 1) {
      const choices = found.map(({ id, name }) => ({ label: name, current: id === current, command: `/agent ${id}` }));
      return { text: say.agents, choices };
    }
    const projectId = currentProject(context);
    agents.choices.choose(projectId === DAILY ? { contactId: contact.id } : { projectId }, chosen.id);
    const text = projectId === DAILY ? say.forChat(chosen.name) : say.forProject(chosen.name, projectName(context));
    const busy = bridge.turns.running.some(({ session }) => session.contactId === contact.id);
    return { text: busy ? `${text} ${commonPhrases[language].afterThisTurn}` : text };
  },
};

export const agentsCommands: Command[] = [agent];
