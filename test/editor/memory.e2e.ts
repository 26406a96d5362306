import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseFromMenu, type Desk, shows, startDesk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// The tests run in order.
let desk: Desk;
let window: EditorWindow;
let folder: string;

beforeAll(async () => {
  desk = await startDesk({ withModel: true, settings: { 'wechat.memory.extract': false } });
  folder = await desk.workbench.createFolder('notes');
  window = await desk.workbench.openWindow(folder);
  await desk.logIn(window);
});
afterAll(() => desk?.close());

test('a memory edited in the sidebar changes the next request', async () => {
  desk.phone.send('/remember My cat is called Mochi');
  await desk.sees('Remembered');
  await window.openViewContainer(/WeChat/);
  await chooseFromMenu(window, 'Mochi', 'Edit…');
  await window.answerInput('Edit Memory', 'My cat is called Tofu');
  await shows(() => window.treeRows('Memories'), 'Tofu');

  desk.phone.send('what is my cat called?');
  const { raw } = await desk.modelIsAsked('what is my cat called?');
  expect(raw).toContain('My cat is called Tofu');
  expect(raw).not.toContain('Mochi');
});

test('a trivial memory shows in the preview of forgetting, and a search finds it', async () => {
  await window.runCommand('WeChat: Add Memory');
  await window.pick('About this person');
  await window.answerInput('Add Memory', 'Parked on level three');
  await window.pick('trivial');
  await shows(() => window.treeRows('Memories'), 'Parked on level three');
  await window.runCommand('WeChat: Preview Forgetting');
  await shows(() => window.quickPickItems(), 'Parked on level three');
  await window.screenshot('memories');
  await window.page.keyboard.press('Escape');

  await window.runCommand('WeChat: Search Memories');
  await window.answerInput('What would the model recall', 'where have I parked?');
  await expect.poll(() => window.quickPickItems()).toEqual([expect.stringContaining('Parked')]);
  await window.page.keyboard.press('Escape');
});

test('a LingShu file and a LingShu persona are imported', async () => {
  const choose = async (command: string, name: string, content: string) => {
    await writeFile(join(folder, name), content);
    await window.runCommand(command);
    await window.pick(name);
  };
  await choose('WeChat: Import Memories', 'old.json', '\uFEFF{"talker":"wxid_a","chat":[{"text":"去过青岛"}]}');
  await window.pick('You');
  await shows(() => window.notifications(), '1 added');

  await choose('WeChat: Import Persona', 'owl.mjs', 'export default { id: "owl", name: "Owl", prompt: "Hoot." };');
  await window.clickButton('Run and Import');
  await shows(() => window.notifications(), 'The persona Owl was added');
  desk.phone.send('/persona owl');
  expect((await desk.sees('The persona is now')).text).toContain('Owl');
});
