import type { ManifestFragment } from '../manifest-fragment.ts';

export const memoriesManifest: ManifestFragment = { commands: [] };
