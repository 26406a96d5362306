import type { FeatureContext } from '../feature.ts';

export function registerCalls(_context: FeatureContext): void {}
