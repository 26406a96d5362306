import { type AgentsFeature, startAgents } from './agents/start.ts';
import { type CallsFeature, startCalls } from './calls/start.ts';
import { type ChannelsFeature, startChannels } from './channels/start.ts';
import { type GroupsFeature, startGroups } from './groups/start.ts';
import { type MemoryFeature, startMemory } from './memory/start.ts';
import { type PersonasFeature, startPersonas } from './personas/start.ts';
import { type PluginsFeature, startPlugins } from './plugins/start.ts';
import { type ScheduleFeature, startSchedule } from './schedule/start.ts';
import { type WebFeature, startWeb } from './web/start.ts';
import type { FeatureParts, StartedFeature } from './parts.ts';

export interface StartedFeatures {
  memory: MemoryFeature;
  personas: PersonasFeature;
  agents: AgentsFeature;
  plugins: PluginsFeature;
  web: WebFeature;
  schedule: ScheduleFeature;
  calls: CallsFeature;
  channels: ChannelsFeature;
  groups: GroupsFeature;
}

export type FeatureApis = { [Name in keyof StartedFeatures]: StartedFeatures[Name]['api'] };

/** Their instructions and tools reach the model in this order. */
export function startFeatures(parts: FeatureParts): StartedFeatures {
  return {
    memory: startMemory(parts),
    personas: startPersonas(parts),
    agents: startAgents(parts),
    plugins: startPlugins(parts),
    web: startWeb(parts),
    schedule: startSchedule(parts),
    calls: startCalls(parts),
    channels: startChannels(parts),
    groups: startGroups(parts),
  };
}

const entriesOf = (features: StartedFeatures): [string, StartedFeature<object>][] => Object.entries({ ...features });

export function apisOf(features: StartedFeatures): FeatureApis {
  return Object.fromEntries(entriesOf(features).map(([name, { api }]) => [name, api])) as unknown as FeatureApis;
}

export async function stopFeatures(features: StartedFeatures): Promise<void> {
  await Promise.all(entriesOf(features).map(async ([, feature]) => feature.stop()));
}
