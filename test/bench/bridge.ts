import { join } from 'node:path';
import type { SharedClock } from '../support/window-process-clock.ts';
import { Profile } from '../support/window-process-files.ts';
import { WindowProcess } from '../support/window-process.ts';
import type { Stalls } from './features/stalls.ts';
import type { Inputs } from './inputs.ts';
import { until } from './processes.ts';
import type { Stage } from './stage.ts';

export interface BridgeOptions {
  program: string;
  /** Gets the profile and the data. */
  folder: string;
  projects?: string[];
  settings?: Record<string, unknown>;
  clock?: SharedClock;
}

export type Bridge = Awaited<ReturnType<typeof installBridge>>;

/** A profile that is logged in. No window is left running. */
export async function installBridge(stage: Stage, { program, folder, projects, settings, clock }: BridgeOptions) {
  const profile = new Profile(join(folder, 'profile'));
  profile.configure({ ...stage.settings, ...settings });
  const dataFolder = join(folder, 'data');
  const open = (folders = projects) => {
    const window = new WindowProcess({ program, dataFolder, profileFolder: profile.folder, folders, clock });
    return window.on('logError', (line) => console.error(`The bridge logged an error: ${line}`));
  };

  const window = open();
  await window.api.account.logIn();
  await stage.phone.scan();
  await until('the login is stored', async () => (await window.api.state()).channels[0]?.status.state === 'connected');
  await window.close();
  return { profile, dataFolder, open, ownerId: `ilink:${stage.phone.userId}` };
}

/** These two wait for the memory index and for the projects' profiles. */
export async function backgroundWorkDone(stage: Stage, window: WindowProcess, contactId: string, inputs: Inputs) {
  await window.api.memory.search({ contactId, text: inputs.sentence() });
  await stage.command(`/route ${inputs.workSentence()}`);
}

/** A window whose start is over, background work included. */
export async function openAtRest(stage: Stage, bridge: Bridge, stalls: Stalls, inputs: Inputs, folders?: string[]) {
  stalls.during('start to first poll');
  const startedAt = performance.now();
  const window = bridge.open(folders);
  await stage.pollAfter(startedAt);
  stalls.during('the background work of a start');
  await backgroundWorkDone(stage, window, bridge.ownerId, inputs);
  await stage.drain();
  return window;
}
