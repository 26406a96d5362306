import { isAdmin } from '../../bridge/access.ts';
import type { Services } from '../../commands/services.ts';
import { BUILTIN } from '../../settings/groups/agents.ts';

export interface AgentState {
  id: string;
  /** Empty for the built-in agent, whose name depends on the language. */
  name: string;
  /** `missing` is set up, but its program is not installed. */
  state: 'idle' | 'working' | 'missing';
}

/** The built-in agent, and those that are set up. None is started for this. */
export async function agentStates({ bridge, agents }: Services): Promise<AgentState[]> {
  const { settings, turns, access, contacts } = bridge;
  const setUp = new Set(settings.get('agents').map(({ id }) => id));
  const external = setUp.size > 0 ? (await agents.api.offers()).filter(({ id }) => setUp.has(id)) : [];
  const atWork = turns.running.map(({ session: { contactId, projectId } }) =>
    agents.choices.agentFor(contactId, projectId, !isAdmin(access.roleOfChat(contacts.get(contactId)))),
  );
  const stateOf = (id: string): AgentState['state'] => (atWork.includes(id) ? 'working' : 'idle');
  return [
    { id: BUILTIN, name: '', state: stateOf(BUILTIN) },
    ...external.map(({ id, name, path }): AgentState => ({ id, name, state: path ? stateOf(id) : 'missing' })),
  ];
}
