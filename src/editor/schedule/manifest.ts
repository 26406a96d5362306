import type { ManifestFragment } from '../manifest-fragment.ts';

export const scheduleManifest: ManifestFragment = { commands: [] };
