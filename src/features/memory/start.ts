import type { FeatureParts, StartedFeature } from '../parts.ts';

export type MemoryApi = object;
export type MemoryFeature = StartedFeature<MemoryApi>;

export function startMemory(_parts: FeatureParts): MemoryFeature {
  return { api: {}, stop() {} };
}
