import { accountManifest } from './account/manifest.ts';
import { approvalsManifest } from './approvals/manifest.ts';
import { contactsManifest } from './contacts/manifest.ts';
import type { ManifestFragment } from './manifest-fragment.ts';
import { memoriesManifest } from './memories/manifest.ts';
import { agentsManifest } from './agents/manifest.ts';
import { pluginsManifest } from './plugins/manifest.ts';
import { scheduleManifest } from './schedule/manifest.ts';
import { callsManifest } from './calls/manifest.ts';
import { channelsManifest } from './channels/manifest.ts';
import { consoleManifest } from './console/manifest.ts';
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
  memoriesManifest,
  agentsManifest,
  pluginsManifest,
  scheduleManifest,
  callsManifest,
  channelsManifest,
  consoleManifest,
  paletteManifest,
];
