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

/** How far the last sample may lie above the one halfway, by when every cache has filled. */
const SLACK = { heapBytes: 3 * MB, handles: 10, timers: 5 };

/** Sends the messages to one leader with nothing going wrong, and measures it at rest. Returns what did not stay flat. */
export async function soak(stage: Stage, messages: number) {
  const { api, control } = await stage.desk.led();
  const samples: Usage[] = [];
  const rows = [];
  const keepsUp = async () =>
    (await api.contacts.list()).reduce((sum, { heldReplies, sendsLeft }) => sum + (sendsLeft ? heldReplies : 0), 0) <
    2 * BURST;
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
  const [halfway, last] = [samples[(samples.length - 1) >> 1]!, samples.at(-1)!];
  return (['heapBytes', 'handles', 'timers'] as const)
    .filter((name) => last[name] > halfway[name] + SLACK[name])
    .map((name) => `${name} grew from ${halfway[name]} to ${last[name]}`);
}

const inMegabytes = (bytes: number) => Number((bytes / MB).toFixed(1));

function sizeOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce(
    (sum, file) => sum + (statSync(join(file.parentPath, file.name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
}
