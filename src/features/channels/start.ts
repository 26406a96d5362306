import type { FeatureParts, StartedFeature } from '../parts.ts';

export type ChannelsApi = object;
export type ChannelsFeature = StartedFeature<ChannelsApi>;

export function startChannels(_parts: FeatureParts): ChannelsFeature {
  return { api: {}, stop() {} };
}
