import { agentSpec, type AgentSpec } from '../../agents/acp/presets.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { BUILTIN } from '../../settings/groups/agents.ts';
import { phrases } from './phrases.ts';

export type AgentTarget = { projectId: string } | { contactId: string };

/** Who answers where: the project's choice, else the chat's, else `wechat.agent`. */
export class AgentChoices {
  readonly #bridge: Bridge;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  get external(): AgentSpec[] {
    return this.#bridge.settings.get('agents').map(agentSpec);
  }

  /** Throws for an agent that is not set up. */
  spec(agentId: string): AgentSpec {
    const spec = this.external.find(({ id }) => id === agentId);
    if (!spec) throw new Error(phrases[this.#bridge.settings.get('language')].notSetUp(agentId));
    return spec;
  }

  /** A guest or a group gets an external agent only when it was chosen for that very chat. */
  agentFor(contactId: string, projectId: string, confined: boolean): string {
    const { store, chatSettings } = this.#bridge;
    if (confined) return chatSettings.override(contactId, 'agent') ?? BUILTIN;
    const row = store.get<{ agentId: string }>('SELECT agentId FROM project_agents WHERE projectId = ?', projectId);
    return row?.agentId ?? chatSettings.get(contactId, 'agent');
  }

  choose(target: AgentTarget, agentId: string): void {
    const { store, chatSettings } = this.#bridge;
    const id = agentId === BUILTIN ? BUILTIN : this.spec(agentId).id;
    if ('contactId' in target) chatSettings.set(target.contactId, 'agent', id);
    else store.run('INSERT OR REPLACE INTO project_agents VALUES (?, ?)', target.projectId, id);
  }

  modelFor(contactId: string, agentId: string): string | undefined {
    const sql = 'SELECT model FROM agent_models WHERE contactId = ? AND agentId = ?';
    return this.#bridge.store.get<{ model: string }>(sql, contactId, agentId)?.model;
  }

  chooseModel(contactId: string, agentId: string, model: string): void {
    this.#bridge.store.run('INSERT OR REPLACE INTO agent_models VALUES (?, ?, ?)', contactId, agentId, model);
  }
}
