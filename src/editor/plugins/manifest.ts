import type { ManifestFragment } from '../manifest-fragment.ts';

export const pluginsManifest: ManifestFragment = { commands: [] };
