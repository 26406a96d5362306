import type { FeatureParts, StartedFeature } from '../parts.ts';

export type ScheduleApi = object;
export type ScheduleFeature = StartedFeature<ScheduleApi>;

export function startSchedule(_parts: FeatureParts): ScheduleFeature {
  return { api: {}, stop() {} };
}
