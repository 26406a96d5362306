import { registerAccount } from './account/register.ts';
import { registerActivity } from './activity/register.ts';
import { registerAlerts } from './alerts/register.ts';
import { registerApprovals } from './approvals/register.ts';
import { registerContacts } from './contacts/register.ts';
import type { FeatureContext } from './feature.ts';
import { registerMemories } from './memories/register.ts';
import { registerAgents } from './agents/register.ts';
import { registerPlugins } from './plugins/register.ts';
import { registerSchedule } from './schedule/register.ts';
import { registerCalls } from './calls/register.ts';
import { registerChannels } from './channels/register.ts';
import { registerConsole } from './console/register.ts';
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
  registerMemories(context);
  registerAgents(context);
  registerPlugins(context);
  registerSchedule(context);
  registerCalls(context);
  registerChannels(context);
  registerConsole(context);
  registerPalette(context);
  registerActivity(context);
}
