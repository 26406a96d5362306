import { statSync } from 'node:fs';
import { join } from 'node:path';
import { packageExtension } from '../../scripts/build/vsix.ts';
import type { EditorWindow } from '../editor/support/editor-window.ts';
import { Workbench } from '../editor/support/workbench.ts';
import { converse, ROWS } from './conversation.ts';
import { firstPollMs, logIn, NO_PORT_SCAN, typeCommand, withPrefix } from './editor-steps.ts';
import { medianOf, Table, timed } from './figures.ts';
import { Inputs } from './inputs.ts';
import { until, watchIdle } from './processes.ts';
import type { Run } from './section.ts';
import { startStage } from './stage.ts';

const STARTS = 3;
const COLUMN = 'measured';

/** From VS Code's own report, whose columns are the extension, "Eager", "Load Code" and "Call Activate". */
async function activationTimes(window: EditorWindow) {
  const { page } = window;
  await window.runCommand('Developer: Startup Performance');
  await page.locator('.view-line', { hasText: 'System Info' }).waitFor();
  await page.keyboard.press('Control+F');
  await page.keyboard.type('| wechat-bridge.wechat-bridge');
  const row = await page.locator('.view-line', { hasText: 'wechat-bridge.wechat-bridge' }).first().innerText();
  const [loadEntry, activate] = row.match(/\d+/g)!.map(Number);
  await window.runCommand('View: Close All Editors');
  return { loadEntry: loadEntry!, activate: activate! };
}

/** From the Enter key in the palette until `selector` shows. */
async function consolePaintMs(window: EditorWindow, selector: string) {
  await typeCommand(window, 'WeChat: Open Console');
  return timed(async () => {
    await window.page.keyboard.press('Enter');
    await until('the console shows', () => window.webview().locator(selector).first().isVisible());
  });
}

async function withEditor<T>(
  options: Parameters<typeof Workbench.start>[0],
  use: (workbench: Workbench, project: string) => Promise<T>,
) {
  const workbench = await Workbench.start(options);
  try {
    return await use(workbench, await workbench.createFolder('shop', { 'README.md': '# Shop\n' }));
  } finally {
    await workbench.close();
  }
}

/** The installed .vsix in code-server, and the same editor without it. */
export async function measureInEditor({ folder, seed }: Run) {
  const vsix = join(folder, 'wechat-bridge.vsix');
  await packageExtension(vsix);
  const stage = await startStage();
  const settings = { ...NO_PORT_SCAN, ...withPrefix(stage.settings) };

  const ours = await withEditor({ vsix, settings }, async (workbench, project) => {
    let window = await workbench.openWindow(project);
    await logIn(stage, window);
    const firstPoll = await medianOf(STARTS, async () => {
      await window.close();
      return firstPollMs(stage, workbench, async () => (window = await workbench.openWindow(project)));
    });
    const talk = await converse(stage, new Inputs(seed));
    const idle = await watchIdle(window.extensionHostPid()!);
    const activation = await activationTimes(window);
    const paint = await consolePaintMs(window, '.overview h2');
    return { firstPoll, ...talk, ...idle, ...activation, paint };
  });
  await stage.close();
  const bare = await withEditor({ vsix: false, settings: NO_PORT_SCAN }, async (workbench, project) => {
    const window = await workbench.openWindow(project);
    await until('the extension host runs', () => window.extensionHostPid());
    // Stands for the time that the other one spent talking.
    await watchIdle(window.extensionHostPid()!);
    return watchIdle(window.extensionHostPid()!);
  });

  const table = new Table('Inside VS Code');
  const figures = { ...ours, memory: ours.memoryMb - bare.memoryMb };
  for (const key of Object.keys(ROWS) as (keyof typeof ROWS)[]) {
    const { label, unit, limit } = ROWS[key];
    table.figure(key === 'firstPoll' ? 'activation to first poll' : label, COLUMN, figures[key], unit, limit);
  }
  table.figure('first message to model request', COLUMN, ours.firstToModel);
  table.figure('loading the entry file', COLUMN, ours.loadEntry);
  table.figure('`activate()`', COLUMN, ours.activate, 'ms', 50);

  table.figure('idle share of a core, whole extension host', COLUMN, ours.cpuPercent, '%');
  table.figure('the same without the extension', COLUMN, bare.cpuPercent, '%');
  table.figure('idle share of a core, added', COLUMN, ours.cpuPercent - bare.cpuPercent, '%', 0.5);
  table.figure('size of the .vsix', COLUMN, statSync(vsix).size / 1e6, 'MB', 5);
  table.figure("console's first paint", COLUMN, ours.paint);
  table.print();
}
