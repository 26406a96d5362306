import type { ManifestFragment } from '../manifest-fragment.ts';

export const channelsManifest: ManifestFragment = { commands: [] };
