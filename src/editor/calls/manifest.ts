import type { ManifestFragment } from '../manifest-fragment.ts';

export const callsManifest: ManifestFragment = { commands: [] };
