import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import type { BridgeEvent } from '../../src/bridge/events.ts';
import { Settings } from '../../src/settings/settings.ts';
import { DiskWorkspace } from '../../src/tools/disk-workspace.ts';
import { joinBridge } from '../../src/windows/join-bridge.ts';
import { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { memorySecrets, recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { simulatedSettings } from '../support/simulated-settings.ts';

export interface WorldOptions {
  /** Keys without `wechat.`; they override the simulators' settings and English replies. */
  settings?: Record<string, unknown>;
  /** Projects of the first window: files by folder name. */
  projects?: Record<string, Record<string, string>>;
  /** Of the clock. The default keeps pacing short while timeouts stay far off. */
  speed?: number;
  loggedIn?: boolean;
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** The whole bridge on a real disk and real sockets. Only WeChat, the model and the editor's windows are played. */
export async function startWorld({ settings = {}, projects = {}, speed = 10, loggedIn = true }: WorldOptions = {}) {
  const root = tempFolder();
  const dataFolder = join(root, 'data');
  const clock = new TestClock({ speed });
  const [sim, model] = await Promise.all([IlinkSimulator.start({ clock }), ModelSimulator.start({ clock })]);
  // A leap ends the open poll. Nobody writes in that very instant, so the journey goes on once the next is open.
  const leap = clock.advance.bind(clock);
  clock.advance = async (ms) => {
    // The next poll may still be on its way, and would be given up after the leap.
    if (ms >= sim.limits.pollHoldMs)
      await vi.waitUntil(() => sim.openPolls > 0, { timeout: 300, interval: 5 }).catch(() => undefined);
    const [open, made] = [sim.openPolls, sim.calls('getupdates').length];
    await leap(ms);
    if (ms < sim.limits.pollHoldMs || open === 0 || sim.faults.down) return;
    await expect.poll(() => sim.calls('getupdates').length >= made + open && sim.openPolls >= open).toBe(true);
  };
  const values: Record<string, unknown> = { ...simulatedSettings(sim, model), language: 'en', ...settings };
  const secrets = memorySecrets();
  const log = recordingLog();
  const windows = new Set<{ settings: Settings; close(): Promise<void> }>();

  function configure(changes: Record<string, unknown>) {
    Object.assign(values, changes);
    for (const window of windows) window.settings.reload();
  }

  function makeProject(name: string, files: Record<string, string> = {}) {
    const folder = join(root, name);
    mkdirSync(folder, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }

  async function openWindow(folders: string[] = [], { wait = true } = {}) {
    const events: BridgeEvent[] = [];
    const own = new Settings({ read: (key) => values[key], write: async (key, value) => configure({ [key]: value }) });
    const member = joinBridge({
      dataFolder,
      version: '0.0.0',
      settings: own,
      secrets,
      log,
      clock,
      proxy: () => ({}),
      window: {
        folders: async () => folders.map((path) => ({ path, name: path.split(/[\\/]/).at(-1)! })),
        notify: async (event) => void events.push(event),
        workspace: new DiskWorkspace(),
        models: { list: async () => [], complete: () => Promise.reject(new Error('This window has no models')) },
      },
    });
    const window = {
      ...member,
      events,
      settings: own,
      async close() {
        windows.delete(window);
        await member.leave();
      },
      async setFolders(next: string[]) {
        folders = next;
        await member.api.projects.refresh();
      },
    };
    windows.add(window);
    if (!wait) return window;
    await expect
      .poll(async () => (await member.api.projects.list()).map(({ id }) => id))
      .toEqual(expect.arrayContaining(folders));
    return window;
  }

  onTestFinished(async () => {
    await Promise.all([...windows].map((window) => window.close()));
    await Promise.all([sim.close(), model.close()]);
    expect(sim.violations).toEqual([]);
  });

  const folders = Object.fromEntries(Object.entries(projects).map(([name, files]) => [name, makeProject(name, files)]));
  const phone = sim.phone();
  const world = {
    root,
    dataFolder,
    clock,
    sim,
    model,
    phone,
    secrets,
    log,
    folders,
    configure,
    makeProject,
    openWindow,
    ownerId: `ilink:${phone.userId}`,
    window: await openWindow(Object.values(folders)),

    get api() {
      return world.window.api;
    },

    /** Closes the first window and opens it again, as a reload does. */
    async restart(whileClosed?: () => unknown) {
      await world.window.close();
      await whileClosed?.();
      world.window = await openWindow(Object.values(folders));
    },

    async logIn() {
      await world.api.account.logIn();
      await phone.scan();
      await expect.poll(async () => (await world.api.state()).channels[0]?.status.state).toBe('connected');
    },

    /** Sends a message and returns the text of the next bubble. */
    async ask(text: string, from = phone) {
      from.markRead();
      from.send(text);
      return (await from.sees()).text;
    },

    /** Resolves when nothing runs and nothing waits to be sent. */
    async idle() {
      await expect.poll(async () => (await world.api.state()).runningTurns).toBe(0);
      await world.ask('/more');
    },
  };
  if (loggedIn) await world.logIn();
  return world;
}
