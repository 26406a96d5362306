import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { configure, install, opencode } from '../real-agents/real-agents.ts';
import { scriptWork } from '../real-agents/real-world.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// A user with real opencode. The tests run in order.
let home: string;
let model: ModelSimulator;
let work: ReturnType<typeof scriptWork>;
let desk: Desk;
let window: EditorWindow;
let folder: string;

beforeAll(async () => {
  await install(opencode);
  home = await mkdtemp(join(tmpdir(), 'opencode-'));
  model = await ModelSimulator.start();
  work = scriptWork(model, opencode);
  desk = await startDesk({ withModel: true, settings: { 'wechat.agents': [configure(opencode, home, model)] } });
  folder = await desk.workbench.createFolder('notes', { 'plan.txt': 'ship on Friday\n' });
  window = await desk.workbench.openWindow(folder);
  await desk.logIn(window);
});
afterAll(async () => {
  await desk?.close();
  await model?.close();
  await rm(home, { recursive: true, force: true, maxRetries: 5 });
});

test('Set Up Agent starts opencode and gives it the project', async () => {
  await window.runCommand('WeChat: Set Up Agent');
  await window.page.getByText('Another command').first().waitFor();
  await window.screenshot('agents-pick');
  await window.pick('opencode');
  await window.page.getByText('Where should opencode work?').first().waitFor();
  await window.screenshot('agents-place');
  await window.pick('notes');
  await expect.poll(() => window.notifications()).toContainEqual(expect.stringContaining('opencode is set up'));
});

test('a message from the phone changes a file, after an approval from the phone', async () => {
  desk.phone.send('/project notes');
  await desk.sees('notes');
  const send = opencode.callBridge('send_file', { path: 'plan.txt' });
  work.will({ toolCalls: [opencode.shell('echo ship on Monday > plan.txt')] }, { toolCalls: send }, 'Moved it.');
  desk.phone.send('move the release to Monday');
  await desk.sees('Run this command?');
  expect(await readFile(join(folder, 'plan.txt'), 'utf8')).toBe('ship on Friday\n');
  desk.phone.send('yes');
  await desk.sees('Moved it.');
  expect(await readFile(join(folder, 'plan.txt'), 'utf8')).toBe('ship on Monday\n');
  expect(desk.phone.view.filter(({ kind }) => kind === 'file')).toHaveLength(1);
});

test('its session resumes after the window is reloaded', async () => {
  await window.reload();
  work.will('Still Monday.');
  desk.phone.send('when do we ship?');
  expect((await desk.sees('Still Monday.')).text).not.toContain('new session');
  expect(work.latest()?.messages.flatMap(({ toolCalls }) => toolCalls.map(({ name }) => name))).toContain('bash');
});
