import { afterAll, beforeAll, expect, test } from 'vitest';
import { API_KEY, shows, startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// One user's first day, in order: each test goes on from where the last one ended.
let desk: Desk;
let window: EditorWindow;

beforeAll(async () => {
  desk = await startDesk({ settings: { 'wechat.reply.maxChars': 'many' } });
  window = await desk.workbench.openWindow(await desk.workbench.createFolder('shop'));
});
afterAll(() => desk?.close());

test('a new installation invites to log in, and a bad setting does not stop it', async () => {
  await shows(() => window.notifications(), 'wechat.reply.maxChars is not valid');
  await shows(() => window.notifications(), 'WeChat Bridge is installed');
  await window.openViewContainer('WeChat');
  await window.page.locator('.sidebar').getByRole('button', { name: 'Set Up Model' }).last().waitFor();
  expect(await window.page.locator('.sidebar').innerText()).toContain('Scan a QR code to connect your phone');
});

test('scanning the QR code and typing the PIN logs in', async () => {
  await window.runCommand('WeChat: Log In');
  const page = window.webview();
  await page.getByRole('img').waitFor();
  await window.screenshot('login');
  const { pin = '' } = await desk.phone.scan(undefined, { pin: true });
  for (const [digits, outcome] of [
    ['1111', 'Those digits were not right'],
    [pin, 'You are logged in'],
  ] as const) {
    await page.getByLabel('PIN').fill(digits);
    await page.getByRole('button', { name: 'Continue' }).click();
    await page.getByText(outcome).waitFor();
  }
  desk.phone.send('anyone there?');
  await desk.sees('Set Up Model');
});

test('Set Up Model saves nothing until the model has answered, and keeps the key out of the settings', async () => {
  await window.webview().getByRole('button', { name: 'Set Up Model' }).click();
  await window.pick('Another OpenAI-compatible service');
  await window.answerInput('The address', desk.model.baseUrl);
  await window.answerInput('API key', 'wrong');
  await window.answerInput('could not be fetched', 'chat');
  await window.page.getByText('nothing was saved').waitFor();
  expect(await desk.savedSettings()).not.toContain('wechat.providers');

  await window.clickButton('Try Again');
  await window.answerInput('The address', desk.model.baseUrl);
  await window.answerInput('API key', API_KEY);
  await window.pick('chat');
  await expect.poll(desk.savedSettings).toContain('127.0.0.1/chat');
  // VS Code shows no toast for a notification that comes in a quick run of them, but lists it.
  await window.runCommand('Notifications: Show Notifications');
  await shows(() => window.notifications(), '127.0.0.1/chat works');
  await window.runCommand('Notifications: Clear All Notifications');
  expect(await desk.savedSettings()).not.toContain(API_KEY);

  desk.model.reply('Hello from the model');
  desk.phone.send('hello');
  await desk.sees('Hello from the model');
});

test('killed in mid-turn with a second message waiting, it answers each exactly once', async () => {
  desk.model.reply({ stall: true });
  desk.model.script = ({ messages }) => {
    const unanswered = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    return unanswered
      .flatMap(({ text }) => text.match(/question-\d/g) ?? [])
      .map((asked) => `answer to ${asked}`)
      .join(', ');
  };
  desk.phone.send('question-1');
  await desk.modelIsAsked('question-1');
  desk.phone.send('question-2');
  // A command is answered only after what came before it is on disk.
  desk.phone.send('/status');
  await desk.sees('127.0.0.1/chat');

  await window.runCommand('Notifications: Clear All Notifications');
  window.killExtensionHost();
  await desk.sees('answer to question-2');
  desk.phone.send('question-3');
  await desk.sees('answer to question-3');
  expect([1, 2].map((number) => desk.timesSeen(`answer to question-${number}`))).toEqual([1, 1]);
  expect(await window.notifications()).not.toContainEqual(expect.stringContaining('is installed'));
});

test('Pause stops the polling and Resume starts it again', async () => {
  await window.runCommand('WeChat: Pause');
  await expect.poll(() => desk.wechat.openPolls).toBe(0);
  await shows(() => window.statusBar(), 'WeChat: paused');
  await window.runCommand('WeChat: Resume');
  await expect.poll(() => desk.wechat.openPolls).toBe(1);
});

test('a dead token shows at once, and a different account is confirmed at the desk', async () => {
  desk.phone.unbind();
  await shows(() => window.statusBar(), 'login ended');
  await window.clickButton('Scan Again');
  await window.webview().getByRole('img').waitFor();
  const other = desk.wechat.phone('other');
  await other.scan();
  await window.clickButton('Make It the Owner');
  await window.webview().getByText('You are logged in').waitFor();
  other.send('question-4');
  await other.sees('answer to question-4');
  expect(desk.model.requests.at(-1)?.raw).not.toContain('question-3');
});

test('Log Out ends the polling', async () => {
  await window.runCommand('WeChat: Log Out');
  await window.clickButton('Log Out');
  await shows(() => window.statusBar(), 'WeChat: log in');
  await expect.poll(() => desk.wechat.openPolls).toBe(0);
  expect(desk.wechat.violations).toEqual([]);
});
