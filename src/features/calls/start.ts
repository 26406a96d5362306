import type { FeatureParts, StartedFeature } from '../parts.ts';

export type CallsApi = object;
export type CallsFeature = StartedFeature<CallsApi>;

export function startCalls(_parts: FeatureParts): CallsFeature {
  return { api: {}, stop() {} };
}
