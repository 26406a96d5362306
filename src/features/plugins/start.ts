import type { FeatureParts, StartedFeature } from '../parts.ts';
import type { PluginsApi } from './api.ts';

export type PluginsFeature = StartedFeature<PluginsApi>;

export function startPlugins(_parts: FeatureParts): PluginsFeature {
  const unavailable = (): Promise<never> => Promise.reject(new Error('Plugins are not available.'));
  return {
    api: { list: async () => [], setEnabled: unavailable, restart: unavailable, create: unavailable },
    stop() {},
  };
}
