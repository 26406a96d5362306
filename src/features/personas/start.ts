import type { FeatureParts, StartedFeature } from '../parts.ts';

export type PersonasApi = object;
export type PersonasFeature = StartedFeature<PersonasApi>;

export function startPersonas(_parts: FeatureParts): PersonasFeature {
  return { api: {}, stop() {} };
}
