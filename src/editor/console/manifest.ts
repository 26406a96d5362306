import type { ManifestFragment } from '../manifest-fragment.ts';

export const consoleManifest: ManifestFragment = { commands: [] };
