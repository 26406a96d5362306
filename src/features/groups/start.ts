import type { FeatureParts, StartedFeature } from '../parts.ts';
import { groupContext } from './context.ts';
import { Demotions } from './demotion.ts';
import { groupNotices } from './notices.ts';
import { speakUnasked } from './proactive.ts';

export type GroupsFeature = StartedFeature<object>;

export function startGroups(parts: FeatureParts): GroupsFeature {
  const { bridge } = parts;
  const demotions = new Demotions(bridge);
  bridge.features.add(groupContext(bridge), groupNotices(bridge), demotions.feature);
  const ticking = speakUnasked(parts);
  return {
    api: {},
    stop() {
      for (const part of [ticking, demotions]) part[Symbol.dispose]();
    },
  };
}
