import type { FeatureContext } from '../feature.ts';

export function registerSchedule(_context: FeatureContext): void {}
