import { openSync, writeSync } from 'node:fs';
import { basename } from 'node:path';
import { loadSettings } from '../../src/app/load.ts';
import { type Clock, systemClock } from '../../src/base/clock.ts';
import { describeError } from '../../src/base/errors.ts';
import { inStretches } from '../../src/base/in-stretches.ts';
import { DiskWorkspace } from '../../src/tools/disk-workspace.ts';
import { SharedClock } from './window-process-clock.ts';
import { Profile } from './window-process-files.ts';
import type { Launch, Order, Report, WindowControl } from './window-process.ts';

// In the same pieces as the extension's entry loads them.
const { Settings } = await loadSettings();
const { joinBridge } = await inStretches(() => import('../../src/windows/join-bridge.ts'));

const launch = JSON.parse(process.argv[2]!) as Launch;
// A report fails only when the parent is gone, and that ends this process anyway.
const report = (message: Report) => void process.send!(message, () => undefined);

const shared = launch.clock && SharedClock.from(launch.clock);
const source = shared ?? systemClock;
let skewMs = 0;
const clock: Clock = { now: () => source.now() + skewMs, after: (delayMs, action) => source.after(delayMs, action) };

// Written at once, so that the last lines before a kill are there.
const logFile = launch.logFile === undefined ? undefined : openSync(launch.logFile, 'a');
const logAt = (level: string) => (line: string) => {
  if (logFile !== undefined) writeSync(logFile, `${Date.now()} ${launch.version} ${level} ${line}\n`);
  if (level === 'error') report({ type: 'error', line });
};

const profile = new Profile(launch.profileFolder);
let values = profile.settings();
const settings = new Settings({
  read: (key) => values[key],
  async write(key, value) {
    profile.configure({ [key]: value });
    values = profile.settings();
  },
});

const member = joinBridge({
  dataFolder: launch.dataFolder,
  version: launch.version,
  settings,
  secrets: profile.secrets,
  log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
  clock,
  proxy: () => ({}),
  window: {
    folders: async () => launch.folders.map((path) => ({ path, name: basename(path) })),
    notify: async (event) => (event.type === 'alert' ? report(event) : undefined),
    workspace: new DiskWorkspace(),
    models: { list: async () => [], complete: () => Promise.reject(new Error('This window has no models')) },
  },
});
member.onLeaderChange(() => report({ type: 'joined', leads: member.isLeader() }));

const control: WindowControl = {
  ping: async () => undefined,
  async reloadSettings() {
    values = profile.settings();
    settings.reload();
  },
  skewClock: async (ms) => void (skewMs = ms),
  async usage() {
    globalThis.gc!();
    const { heapUsed: heapBytes, rss: rssBytes } = process.memoryUsage();
    Object.assign(process.report, { excludeNetwork: true });
    // Unlike the list of active resources, this holds idle sockets and workers too.
    const { libuv } = process.report.getReport() as { libuv: unknown[] };
    const { user, system } = process.cpuUsage();
    const timers =
      (shared?.pendingTimers ?? 0) + process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length;
    return { heapBytes, rssBytes, handles: libuv.length, timers, cpuMs: (user + system) / 1000 };
  },
};

async function call(path: string[], args: unknown[]) {
  const method = path.reduce<object>((owner, name) => Reflect.get(owner, name), { api: member.api, control });
  return (method as (...args: unknown[]) => unknown)(...args);
}

process.on('message', (order: Order) => {
  if (order.type === 'leap') void shared?.advance(order.ms);
  else if (order.type === 'close') void member.leave().then(() => process.exit(0));
  else {
    call(order.path, order.args).then(
      (value) => report({ type: 'result', id: order.id, value }),
      (error: unknown) => report({ type: 'result', id: order.id, error: describeError(error) }),
    );
  }
});
process.on('disconnect', () => process.exit(1));
