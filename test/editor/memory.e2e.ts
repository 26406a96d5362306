import { glob, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseFromMenu, editorTexts, type Desk, shows, startDesk } from './desk.ts';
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

const memoryRows = () => window.treeRows('Memories');
const rowOf = async (text: string) => (await memoryRows()).find((row) => row.includes(text));

async function filesHolding(text: string) {
  const found = [];
  const cwd = join(desk.workbench.userDataFolder, 'User', 'globalStorage');
  for await (const entry of glob('**', { cwd, withFileTypes: true })) {
    // A snapshot may be replaced between the listing and the reading.
    const bytes = await readFile(join(entry.parentPath, entry.name)).catch(() => undefined);
    if (bytes?.includes(text)) found.push(entry.name);
  }
  return found;
}

test('a memory is tagged, weighed, pinned, forgotten, restored and deleted in the sidebar', async () => {
  for (const name of ['Contacts', 'Sessions', 'Jobs'])
    await window.page.locator('.pane-header', { hasText: name }).click();
  await chooseFromMenu(window, 'Parked', 'Change Tags…');
  await window.answerInput('Tags', 'garage，car');
  await expect.poll(() => rowOf('Parked')).toMatch(/garage.*car/);
  await chooseFromMenu(window, 'Parked', 'Change Importance…');
  await window.pick('vital');
  await expect.poll(() => rowOf('Parked')).toContain('vital');
  await chooseFromMenu(window, 'Tofu', 'Pin');
  await expect.poll(async () => (await memoryRows()).join()).toMatch(/Tofu.*Parked/);

  await chooseFromMenu(window, 'Parked', /^Forget$/);
  await window.treeRow('Archived').click();
  await expect.poll(() => rowOf('Parked')).toContain('forgotten');
  await window.screenshot('memories-archive');
  await chooseFromMenu(window, 'Parked', 'Restore');
  await expect.poll(() => rowOf('Parked')).toContain('vital');

  expect(await filesHolding('level three')).not.toEqual([]);
  await chooseFromMenu(window, 'Parked', 'Delete for Good…');
  await window.clickButton(/^Delete$/);
  await expect.poll(() => rowOf('Parked')).toBeUndefined();
  await expect.poll(() => filesHolding('level three')).toEqual([]);
});

test('a scope is merged, given a profile, exported and cleared', async () => {
  desk.phone.send('/remember My cat goes by Tofu');
  await desk.sees('goes by Tofu');
  await shows(memoryRows, 'goes by Tofu');
  await chooseFromMenu(window, 'goes by Tofu', 'Edit…');
  await window.answerInput('Edit Memory', 'My cat is called Tofu.');
  await shows(memoryRows, 'called Tofu.');
  await chooseFromMenu(window, /^You\s*2$/, 'Merge Duplicates');
  await shows(() => window.notifications(), 'Duplicates merged: 1');

  desk.model.reply('Fond of cats.');
  await chooseFromMenu(window, /^You\s*1$/, 'Rebuild Profile');
  await shows(memoryRows, 'Fond of cats.');

  const exported = join(folder, 'memories.json');
  await window.runCommand('WeChat: Export Memories');
  await expect.poll(() => window.page.locator('.quick-input-box input').inputValue()).toContain('wechat-memories.json');
  await window.page.locator('.quick-input-box input').fill(exported);
  // The dialog takes a moment to follow the typed path.
  await shows(() => window.quickPickItems(), 'old.json');
  await window.page.keyboard.press('Enter');
  await expect.poll(() => readFile(exported, 'utf8')).toContain('Tofu');

  await chooseFromMenu(window, /^You\s*1$/, 'Forget All…');
  await window.clickButton(/^Forget All$/);
  await expect.poll(memoryRows).toContainEqual(expect.stringMatching(/^You\s*0$/));
});

test('a new persona opens as a file, and the chat can choose it', async () => {
  await window.runCommand('WeChat: Edit Personas');
  await window.pick('New persona…');
  await window.answerInput("The persona's name", 'Captain');
  await shows(() => editorTexts(window), 'name: Captain');
  desk.phone.send('/persona Captain');
  expect((await desk.sees('The persona is now')).text).toContain('Captain');
});
