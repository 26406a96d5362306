import type { FeatureContext } from '../feature.ts';

export function registerPlugins(_context: FeatureContext): void {}
