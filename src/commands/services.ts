import type { StartedFeatures } from '../features/features.ts';
import type { FeatureParts } from '../features/parts.ts';

/** What commands work with. */
export type Services = FeatureParts & StartedFeatures;
