import type { FeatureContext } from '../feature.ts';

export function registerAgents(_context: FeatureContext): void {}
