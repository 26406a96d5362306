import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Usage } from '../support/window-process.ts';
import { settle } from './calm.ts';
import type { Stage } from './stage.ts';
import { until } from './until.ts';

const SAMPLES = 10;
const BURST = 6;
const MB = 2 ** 20;

/** How far the lowest of the last samples may lie above the highest of the first half, in which the caches fill. */
const SLACK = { heapBytes: 3 * MB, rssBytes: 16 * MB, handles: 10, timers: 5 };

/** Sends the messages to one leader with nothing going wrong, and measures it at rest. Returns what did not stay flat. */
export async function soak(stage: Stage, messages: number) {
  const { api, control } = await stage.desk.led();
  const samples: Usage[] = [];
  const rows = [];
  const keepsUp = async () => (await api.state()).runningTurns < BURST;
  for (let sent = 1; sent <= messages; sent++) {
    stage.users.writeNext();
    if (sent % BURST === 0) await Promise.all([setTimeout(30), until(keepsUp, 10_000)]);
    if (sent % Math.ceil(messages / SAMPLES) > 0 && sent < messages) continue;
    await settle(stage);
    const usage = await control.usage();
    samples.push(usage);
    rows.push({
      messages: sent,
      'heap MB': inMegabytes(usage.heapBytes),
      'resident MB': inMegabytes(usage.rssBytes),
      handles: usage.handles,
      timers: usage.timers,
      'store MB': inMegabytes(sizeOf(join(stage.dataFolder, 'store'))),
      'data folder MB': inMegabytes(sizeOf(stage.dataFolder)),
    });
    console.log(`${sent} of ${messages} messages`);
  }
  console.table(rows);
  return growthIn(samples);
}

export function growthIn(samples: Pick<Usage, keyof typeof SLACK>[]) {
  return (['heapBytes', 'rssBytes', 'handles', 'timers'] as const).flatMap((name) => {
    const values = samples.map((sample) => sample[name]);
    // A single sample may catch a worker or a retry that happens to be there.
    const [early, late] = [Math.max(...values.slice(0, Math.ceil(values.length / 2))), Math.min(...values.slice(-2))];
    return late > early + SLACK[name] ? [`${name} grew from ${early} to ${late}`] : [];
  });
}

const inMegabytes = (bytes: number) => Number((bytes / MB).toFixed(1));

function sizeOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce(
    (sum, file) => sum + (statSync(join(file.parentPath, file.name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}
