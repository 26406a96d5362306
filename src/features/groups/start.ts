import type { FeatureParts, StartedFeature } from '../parts.ts';
import { groupContext } from './context.ts';
import { groupNotices } from './notices.ts';
import { speakUnasked } from './proactive.ts';

export type GroupsFeature = StartedFeature<object>;

export function startGroups(parts: FeatureParts): GroupsFeature {
  parts.bridge.features.add(groupContext(parts.bridge), groupNotices(parts.bridge));
  const ticking = speakUnasked(parts);
  return { api: {}, stop: () => ticking[Symbol.dispose]() };
}
