import { registerAccount } from './account/register.ts';
import { registerAlerts } from './alerts/register.ts';
import { registerApprovals } from './approvals/register.ts';
import { registerContacts } from './contacts/register.ts';
import type { FeatureContext } from './feature.ts';
import { registerModels } from './models/register.ts';
import { registerPalette } from './palette/register.ts';
import { registerSend } from './send/register.ts';
import { registerSessions } from './sessions/register.ts';
import { registerStatus } from './status/register.ts';

/** A feature is a folder with a `register.ts`, listed here, and a `manifest.ts`, listed in `manifests.ts`. */
export function registerFeatures(context: FeatureContext): void {
  registerStatus(context);
  registerAlerts(context);
  registerAccount(context);
  registerModels(context);
  registerContacts(context);
  registerSessions(context);
  registerApprovals(context);
  registerSend(context);
  registerPalette(context);
}
