import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram } from '../../agents/acp/find-program.ts';
import { storedLinks } from '../../agents/acp/links.ts';
import { agentSpec, presets, type AgentSpec } from '../../agents/acp/presets.ts';
import type { AgentFacts } from '../../agents/acp/probe.ts';
import { WarmSessions } from '../../agents/acp/warm-sessions.ts';
import type { Agent } from '../../agents/agent.ts';
import { inStretches } from '../../base/in-stretches.ts';
import { BUILTIN, type AgentEntry } from '../../settings/groups/agents.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import { AgentChoices, type AgentTarget } from './choices.ts';
import { delegateTool } from './delegate.ts';

const PROTOCOLS = [
  () => import('../../agents/acp/agent-process.ts'),
  () => import('@modelcontextprotocol/sdk/types.js'),
  () => import('../../agents/acp/tool-server.ts'),
];

export interface AgentOffer {
  id: string;
  name: string;
  /** Where its program is; undefined when it is not installed. */
  path: string | undefined;
  /** On npm, for a preset. */
  package: string | undefined;
}

interface AgentsApi {
  /** The agents that are set up, and then the remaining presets. */
  offers(): Promise<AgentOffer[]>;
  /** Starts the agent without a prompt. Throws with the reason when it does not work. */
  test(entry: AgentEntry): Promise<AgentFacts>;
  choose(target: AgentTarget, agentId: string): Promise<void>;
}

export interface AgentsFeature extends StartedFeature<AgentsApi> {
  choices: AgentChoices;
  factsOf(spec: AgentSpec): Promise<AgentFacts>;
}

export function startAgents({ bridge, models, version }: FeatureParts): AgentsFeature {
  const { settings, clock, log, changes, closing } = bridge;
  const choices = new AgentChoices(bridge);
  const warm = new WarmSessions({ settings, clock, version });
  const parts = { settings, clock, log, changes, version, models, warm, links: storedLinks(bridge.store) };
  const facts = new Map<string, AgentFacts>();
  const watch = settings.onChange(() => facts.clear());

  /** It is looked up inside `run`, where a failure becomes the answer. A failing hook would only be skipped. */
  function agentOf(agentId: string, contactId: string): Agent {
    return {
      async run(turn) {
        const spec = choices.spec(agentId);
        const { ExternalTurn } = await inStretches(...PROTOCOLS, () => import('../../agents/acp/external-turn.ts'));
        return new ExternalTurn(parts, { spec, model: choices.modelFor(contactId, spec.id) }, turn).run();
      },
      release: (sessionId) => warm.end(sessionId),
    };
  }

  async function test(spec: AgentSpec): Promise<AgentFacts> {
    const folder = join(bridge.dataFolder, 'agent-probe');
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const { probe } = await inStretches(...PROTOCOLS, () => import('../../agents/acp/probe.ts'));
    return probe(spec, folder, parts, closing);
  }

  bridge.features.add({
    name: 'external agents',
    agent({ contact, session, confined }) {
      const id = choices.agentFor(contact.id, session.projectId, confined);
      return id === BUILTIN ? undefined : agentOf(id, contact.id);
    },
    tools({ confined }) {
      const ids = settings.get('agents').map(({ id }) => id);
      return confined || ids.length === 0 ? undefined : [delegateTool(bridge, ids, agentOf)];
    },
    release: (sessionId) => warm.end(sessionId),
  });

  return {
    choices,
    async factsOf(spec) {
      const known = facts.get(spec.id) ?? (await test(spec));
      facts.set(spec.id, known);
      return known;
    },
    api: {
      offers: () => offersBeside(choices.external),
      test: (entry) => test(agentSpec(entry)),
      choose: async (target, agentId) => choices.choose(target, agentId),
    },
    stop() {
      watch[Symbol.dispose]();
      return warm.close();
    },
  };
}

function offersBeside(setUp: AgentSpec[]): Promise<AgentOffer[]> {
  const others = Object.entries(presets).filter(([id]) => !setUp.some((spec) => spec.id === id));
  const all = [
    ...setUp.map((spec) => ({ ...spec, package: undefined })),
    ...others.map(([id, preset]) => ({ id, ...preset })),
  ];
  return Promise.all(
    all.map(async ({ id, name, command, package: npm }) => ({
      id,
      name,
      path: await findProgram(command),
      package: npm,
    })),
  );
}
