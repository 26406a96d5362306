import { join } from 'node:path';
import { converse, ROWS } from '../conversation.ts';
import { medianOf, rounded, Table } from '../figures.ts';
import { Inputs } from '../inputs.ts';
import { until, watchIdle } from '../processes.ts';
import type { Run } from '../section.ts';
import { type Stage, startStage } from '../stage.ts';
import { openClaw } from './openclaw.ts';
import { shippedExtension } from './shipped.ts';
import { launch, type Running, type Subject } from './subject.ts';

const RELAY = join(import.meta.dirname, '../programs/relay.mjs');
const OURS = 'WeChat Bridge';

async function measure(stage: Stage, start: Subject, starts: number, seed: number) {
  let running: Running | undefined;
  try {
    const firstPoll = await medianOf(starts, async () => {
      await running?.close();
      const startedAt = performance.now();
      running = start();
      return (await stage.pollAfter(startedAt)) - startedAt;
    });
    const talk = await converse(stage, new Inputs(seed));
    return { firstPoll, ...talk, ...(await watchIdle(running!.pid)) };
  } finally {
    await running?.close();
    await until('the last poll has ended', () => stage.wechat.openPolls === 0);
  }
}

/** One after the other on the same simulators, each as a process of its own. */
export async function compareWithPeers(run: Run) {
  const { folder, seed } = run;
  const stage = await startStage();
  const { baseUrl, token } = stage.phone.bind();
  const relay = await measure(
    stage,
    () => launch(process.execPath, [RELAY, baseUrl, token, stage.model.baseUrl]),
    5,
    seed,
  );
  const ours = await measure(stage, await shippedExtension(stage, run), 5, seed);
  const extractions = stage.backgroundRequests();
  const peer = await measure(stage, await openClaw(stage, join(folder, 'openclaw')), 2, seed);
  await stage.close();

  // The relay's memory is Node's own, which an extension shares with its host. OpenClaw is a process of its own.
  const columns = {
    [OURS]: { ...ours, memory: ours.memoryMb - relay.memoryMb },
    OpenClaw: { ...peer, memory: peer.memoryMb },
    'bare relay': { ...relay, memory: 0 },
  };
  const table = new Table('Beside OpenClaw and a bare relay');
  for (const key of Object.keys(ROWS) as (keyof typeof ROWS)[]) {
    const { label, unit, limit, ratio } = ROWS[key];
    for (const [name, figures] of Object.entries(columns)) {
      table.figure(label, name, figures[key], unit, name === OURS ? limit : Infinity);
    }
    const reached = columns.OpenClaw[key] / columns[OURS][key];
    table.set(label, 'ratio', `${rounded(reached)}×`);
    table.set(label, 'target', `${ratio}×${reached < ratio ? ' (**missed**)' : ''}`);
  }
  for (const [name, figures] of Object.entries(columns)) {
    table.figure('first message to model request', name, figures.firstToModel);
    table.figure('idle memory of the process', name, figures.memoryMb, 'MB');
    table.figure('idle share of a core', name, figures.cpuPercent, '%', name === OURS ? 0.5 : Infinity);
  }
  table.set('memory extractions meanwhile', OURS, String(extractions));
  table.print();
}
