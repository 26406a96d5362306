import type { FeatureContext } from '../feature.ts';

export function registerConsole(_context: FeatureContext): void {}
