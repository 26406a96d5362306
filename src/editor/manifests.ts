import { accountManifest } from './account/manifest.ts';
import { approvalsManifest } from './approvals/manifest.ts';
import { contactsManifest } from './contacts/manifest.ts';
import type { ManifestFragment } from './manifest-fragment.ts';
import { modelsManifest } from './models/manifest.ts';
import { paletteManifest } from './palette/manifest.ts';
import { sendManifest } from './send/manifest.ts';
import { sessionsManifest } from './sessions/manifest.ts';
import { statusManifest } from './status/manifest.ts';

/** Views appear in the sidebar in this order. */
export const manifests: ManifestFragment[] = [
  statusManifest,
  accountManifest,
  modelsManifest,
  contactsManifest,
  sessionsManifest,
  approvalsManifest,
  sendManifest,
  paletteManifest,
];
