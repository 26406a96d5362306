import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shows, startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// A user with a token from elsewhere and a model that VS Code provides. The tests run in order.
let desk: Desk;
let window: EditorWindow;

beforeAll(async () => {
  desk = await startDesk();
  const folder = await desk.workbench.createFolder('notes', { 'plan.txt': 'ship on Friday' });
  const extensionDevelopmentPath = join(import.meta.dirname, '../fixtures/model-provider');
  window = await desk.workbench.openWindow(folder, { extensionDevelopmentPath });
});
afterAll(() => desk?.close());

test('with an existing token, the code at the desk makes its sender the owner', async () => {
  await window.runCommand('WeChat: Use Existing Token');
  await window.answerInput('Use Existing Token', desk.phone.bind().token);
  const code = await window.webview().locator('output').innerText();
  expect(code).toMatch(/^\d{6}$/);
  desk.phone.send(code);
  await window.webview().getByText('You are logged in').waitFor();
});

test("one of VS Code's own models is set up with consent, and works with tools", async () => {
  await window.runCommand('WeChat: Set Up Model');
  await window.pick("VS Code's own models");
  await window.pick('scripted/parrot');
  await window.clickButton('Allow');
  await shows(() => window.notifications(), 'vscode/scripted/parrot works');

  desk.phone.send('/project notes');
  await desk.sees('notes');
  desk.phone.send('read plan.txt');
  expect((await desk.sees('The file says')).text).toContain('ship on Friday');
});

test('it is shown pictures', async () => {
  desk.phone.sendImage(await readFile(join(import.meta.dirname, '../../media/icon.png')));
  desk.phone.send('what is this?');
  expect((await desk.sees('parrot')).text).toContain('I see an image/png');
});
