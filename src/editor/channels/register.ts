import type { FeatureContext } from '../feature.ts';

export function registerChannels(_context: FeatureContext): void {}
