import type { FeatureContext } from '../feature.ts';

export function registerMemories(_context: FeatureContext): void {}
