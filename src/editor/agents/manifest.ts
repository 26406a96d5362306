import type { ManifestFragment } from '../manifest-fragment.ts';

export const agentsManifest: ManifestFragment = { commands: [] };
