import type { FeatureParts, StartedFeature } from '../parts.ts';

export type AgentsApi = object;
export type AgentsFeature = StartedFeature<AgentsApi>;

export function startAgents(_parts: FeatureParts): AgentsFeature {
  return { api: {}, stop() {} };
}
