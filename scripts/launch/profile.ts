import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A profile is one folder that holds an editor's settings, data and extensions. */
export function userDataFolder(profile: string): string {
  return join(profile, 'data');
}

export function profileArguments(profile: string): string[] {
  return ['--user-data-dir', userDataFolder(profile), '--extensions-dir', join(profile, 'extensions')];
}

/** Nothing that phones home or covers the window. */
const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'remote.autoForwardPorts': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.openRepositoryInParentFolders': 'never',
};

/** For a throwaway profile. Desktop VS Code reads `User`; code-server reads machine-scoped settings from `Machine`. */
export async function writeSettings(profile: string, settings: Record<string, unknown>): Promise<void> {
  for (const scope of ['User', 'Machine']) {
    const folder = join(userDataFolder(profile), scope);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }, undefined, 2));
  }
}
