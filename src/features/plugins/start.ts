import type { FeatureParts, StartedFeature } from '../parts.ts';

export type PluginsApi = object;
export type PluginsFeature = StartedFeature<PluginsApi>;

export function startPlugins(_parts: FeatureParts): PluginsFeature {
  return { api: {}, stop() {} };
}
