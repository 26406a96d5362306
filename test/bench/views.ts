import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageExtension } from '../../scripts/build/vsix.ts';
import type { EditorWindow } from '../editor/support/editor-window.ts';
import { Workbench } from '../editor/support/workbench.ts';
import { ROWS } from './conversation.ts';
import { firstPollMs, logIn, NO_PORT_SCAN, withPrefix } from './editor-steps.ts';
import { LONG_SESSION, LONG_TITLE, ROOM_FOR_MEMORIES, seedProfile, type Size, SIZES } from './features/seed.ts';
import { median, Table } from './figures.ts';
import { Inputs } from './inputs.ts';
import { until } from './processes.ts';
import type { Run } from './section.ts';
import { startStage } from './stage.ts';
import { measureConsole } from './views/console.ts';
import { measurePalette } from './views/palette.ts';
import { watchExtensionHost } from './views/probe.ts';
import { MEMORY, ROUNDS, type Scene } from './views/scene.ts';
import { installStopwatch } from './views/stopwatch.ts';
import { measureTranscript, measureTrees } from './views/trees.ts';

const MESSAGES = 5;

/** `Workbench` opens folders, and a workspace file goes by another name in the address. */
const OPEN_AS_WORKSPACE = `if (location.search.endsWith('.code-workspace')) {
  history.replaceState(null, '', location.search.replace('?folder=', '?workspace='));
}`;

/** A host that outlived its window would stay the leader, and the next one would not poll. */
async function closeWithHost(window: EditorWindow) {
  const pid = window.extensionHostPid()!;
  await window.close();
  await until('the extension host has ended', () => !existsSync(`/proc/${pid}`));
}

/** Gives every profile the sessions and the memory that the views are searched for. */
async function setLandmarks({ stage, size, inputs }: Scene) {
  if (size.sessions > 0) await stage.command(`/resume ${LONG_SESSION}`);
  // This brings the session to the top of its lists. On a new profile it starts one of that title.
  await stage.chat(LONG_TITLE);
  await stage.command('/new');
  await stage.command(`/remember ${MEMORY}`);
  // It waits for the projects' profiles, the last of a start's background work.
  await stage.command(`/route ${inputs.workSentence()}`);
  await stage.drain();
}

async function measureMessages({ stage, inputs, row }: Scene, inView: string) {
  const replies: number[] = [];
  await row(`${ROWS.toModel.label}, with ${inView} open`, MESSAGES, async () => {
    const { toModel, toReply } = await stage.chat(`我${inputs.sentence()}`);
    replies.push(toReply);
    return toModel;
  });
  await row(`${ROWS.toReply.label}, with ${inView} open`, 1, async () => median(replies));
}

async function measureProfile(run: Run, vsix: string, column: string, size: Size, table: Table) {
  const [inputs, folder] = [new Inputs(run.seed), join(run.folder, column)];
  const stage = await startStage();
  const { bridge, projects } = await seedProfile(stage, { program: run.program, folder }, size, inputs);
  const settings = { ...NO_PORT_SCAN, ...withPrefix({ ...stage.settings, ...ROOM_FOR_MEMORIES }) };
  const workbench = await Workbench.start({ vsix, settings });
  try {
    const dataFolder = join(workbench.userDataFolder, 'User/globalStorage/wechat-bridge.wechat-bridge');
    mkdirSync(dirname(dataFolder), { recursive: true });
    renameSync(bridge.dataFolder, dataFolder);
    const stalls = watchExtensionHost(workbench, folder);
    let window = await workbench.openWindow();
    // The seeding's token is not among the editor's secrets.
    await logIn(stage, window);

    await window.page.context().addInitScript(OPEN_AS_WORKSPACE);
    await installStopwatch(window.page.context());
    const row = stalls.rowsOf(table, column);
    const restart = async (ofWorkspace: object) => {
      await closeWithHost(window);
      const workspace = join(folder, 'projects.code-workspace');
      writeFileSync(workspace, JSON.stringify({ folders: projects.map((path) => ({ path })), settings: ofWorkspace }));
      return firstPollMs(stage, workbench, async () => (window = await workbench.openWindow(workspace)));
    };
    // That extension starts programs for each open folder, on the thread that the bridge starts on.
    await row("activation to first poll, with VS Code's Git off", ROUNDS, () => restart({ 'git.enabled': false }));
    await row('activation to first poll', ROUNDS, () => restart({}));

    const scene = { window, stage, size, inputs, row, skip: (name: string) => table.set(name, column, '') };
    stalls.during('the first messages');
    await setLandmarks(scene);
    await measurePalette(scene);
    await measureTrees(scene);
    await measureConsole(scene);
    await measureMessages(scene, 'side bar and console');
    await measureTranscript(scene);
    await measureMessages(scene, 'side bar and that transcript');
    stalls.report(table, column);
  } finally {
    await workbench.close();
  }
  await stage.close();
}

/** The palette, the trees and the console as they are drawn in code-server, on each seeded profile. */
export async function measureViews(run: Run) {
  const vsix = join(run.folder, 'wechat-bridge.vsix');
  await packageExtension(vsix);
  const table = new Table('On screen in VS Code');
  for (const [column, size] of Object.entries(SIZES)) await measureProfile(run, vsix, column, size, table);
  table.print();
}
