import { basename, join } from 'node:path';
import { SharedClock } from '../support/window-process-clock.ts';
import { openAtRest } from './bridge.ts';
import { measureMedia, measureToolSources } from './extras/additions.ts';
import { measureEmbeddings, measureMemoryActions } from './extras/memory.ts';
import type { Scene } from './extras/scene.ts';
import { measureWork } from './extras/work.ts';
import { seedProfile, type Size, SIZES } from './features/seed.ts';
import { Stalls } from './features/stalls.ts';
import { Table } from './figures.ts';
import { Inputs } from './inputs.ts';
import type { Run } from './section.ts';
import { startStage } from './stage.ts';

async function measureOnProfile(run: Run, column: string, size: Size, table: Table, stalls: Stalls) {
  const [inputs, clock, folder] = [new Inputs(run.seed), new SharedClock(), join(run.folder, column)];
  const stage = await startStage(clock);
  const { bridge, projects } = await seedProfile(stage, { program: stalls.program, folder, clock }, size, inputs);
  const project = projects[0]!;
  const window = await openAtRest(stage, bridge, stalls, inputs);
  await stage.command(`/project ${basename(project)}`, basename(project));
  await stage.command('/stay 2');

  const scene: Scene = {
    stage,
    clock,
    inputs,
    project,
    api: window.api,
    contactId: bridge.ownerId,
    async configure(settings) {
      bridge.profile.configure(settings);
      await window.control.reloadSettings();
    },
    row: stalls.rowsOf(table, column),
  };
  for (const measure of [measureWork, measureToolSources, measureMedia, measureEmbeddings, measureMemoryActions]) {
    await measure(scene);
  }
  await window.close();
  await stage.close();
  stalls.report(table, column);
}

/** The features beside chat, tools and channels, on each seeded profile. */
export async function measureExtras(run: Run) {
  const [table, stalls] = [new Table('Other features'), new Stalls(run.program, run.folder)];
  for (const [column, size] of Object.entries(SIZES)) await measureOnProfile(run, column, size, table, stalls);
  table.print();
}
