import type { FeatureParts, StartedFeature } from '../parts.ts';

export type WebApi = object;
export type WebFeature = StartedFeature<WebApi>;

export function startWeb(_parts: FeatureParts): WebFeature {
  return { api: {}, stop() {} };
}
