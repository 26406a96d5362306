import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseFromMenu, editorTexts, openFile, shows, startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

const SHOP = {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, noEmit: true }, include: ['login.ts'] }),
  'login.ts': 'export function canLogIn(password: string): boolean {\n  return password.size > 0;\n}\n',
  'login.test.ts': [
    "import assert from 'node:assert';",
    "import { canLogIn } from './login.ts';",
    "assert.ok(canLogIn('secret'));",
    "console.log('login works');",
  ].join('\n'),
};
// The Node that runs these tests runs TypeScript too; the one on the editor's PATH may not.
const TEST_COMMAND = `"${process.execPath}" login.test.ts`;
const STORY = '登录页的测试挂了，修一下';

// The tests run in order. The first window leads, and the project that is worked on is in the second.
let desk: Desk;
let first: EditorWindow;
let second: EditorWindow;
let shop: string;

const call = (name: string, args: object) => ({ toolCalls: [{ name, args }] });

beforeAll(async () => {
  desk = await startDesk({ withModel: true });
  first = await desk.workbench.openWindow(await desk.workbench.createFolder('blog'));
  await desk.logIn(first);
  shop = await desk.workbench.createFolder('shop', SHOP);
  second = await desk.workbench.openWindow(shop);
  for (const window of [first, second]) await window.openViewContainer('WeChat');
  await second.treeRow('shop').waitFor();
});
afterAll(() => desk?.close());

test('/projects lists both folders, and a switch from the phone shows in both sidebars', async () => {
  desk.phone.send('/projects');
  expect((await desk.sees('blog')).text).toMatch(/Daily[^]*blog[^]*shop/);
  desk.phone.send('3');
  await desk.sees('shop');
  for (const window of [first, second]) {
    await shows(() => window.treeRows('Contacts'), 'Owner · shop');
    await shows(() => window.statusBar(), 'WeChat · shop');
  }
});

test('"WeChat: Stay 2h" in the second window shows in /status', async () => {
  desk.phone.send('/status');
  const before = await desk.sees('sim/chat');
  await second.runCommand('WeChat: Stay 2h');
  await shows(() => first.treeRows('Contacts'), 'Staying until');
  desk.phone.send('/status');
  const { text } = await desk.sees('sim/chat');
  const stay = /Stay.*until/i;
  expect([stay.test(before.text), stay.test(text)]).toEqual([false, true]);
});

test('a failing test is fixed from the phone, and the change waits at the desk as a diff', async () => {
  // Errors are counted only once the language server has started.
  await openFile(second, 'login.ts');
  await second.page.getByLabel('Errors: 1').first().waitFor();
  desk.model.reply(
    call('read_file', { path: 'login.ts' }),
    call('edit_file', { path: 'login.ts', old_text: 'password.size', new_text: 'password.length' }),
    call('run_command', { command: TEST_COMMAND }),
    ({ toolResults }) => `The test says: ${toolResults[0]?.text}`,
  );
  desk.phone.send(STORY);
  await desk.sees(TEST_COMMAND);
  await shows(() => second.notifications(), `wants to run: ${TEST_COMMAND}`);
  await second.screenshot('approval');
  desk.phone.send('允许');
  const { text } = await desk.sees('login works');
  expect(text).toMatch(/1 file changed.*errors 1 → 0/);
  expect(await readFile(join(shop, 'login.ts'), 'utf8')).toContain('password.length');

  await chooseFromMenu(second, STORY, 'Open Last Change');
  await shows(() => editorTexts(second), 'password.size');
  await shows(() => editorTexts(second), 'password.length');
  await second.screenshot('sidebar');
});

test('several changed files open as one diff, where a new file is added and none is renamed', async () => {
  desk.model.reply(
    call('write_file', { path: 'NOTES.md', content: 'Passwords may not be empty.\n' }),
    call('edit_file', { path: 'login.ts', old_text: '> 0', new_text: '>= 1' }),
    'Both are written',
  );
  desk.phone.send('note it down');
  await desk.sees('Both are written');
  await chooseFromMenu(second, STORY, 'Open Last Change');
  const marks = second.page.locator('.multiDiffEntry:visible .header .status');
  await expect.poll(async () => (await marks.allTextContents()).toSorted()).toEqual(['', 'A']);
});

test('a command that a notification would distort is shown whole, and can be allowed from the status bar', async () => {
  const command = 'echo "[details](command:wechat.pause)"\necho done > allowed.txt';
  desk.model.reply(call('run_command', { command }), 'It ran');
  desk.phone.send('run it');
  await shows(() => second.notifications(), 'does not fit here');
  await second.runCommand('Notifications: Clear All Notifications');
  await second.page.locator('.statusbar-item', { hasText: '1 to approve' }).click();
  await shows(() => editorTexts(second), command.replace('\n', ' '));
  expect(existsSync(join(shop, 'allowed.txt'))).toBe(false);
  await second.clickButton('Allow Once');
  await desk.sees('It ran');
  expect(existsSync(join(shop, 'allowed.txt'))).toBe(true);
});

test('a session is read, renamed, archived and deleted in the sidebar', async () => {
  await second.treeRow(STORY).click();
  await shows(() => editorTexts(second), STORY);
  const title = '<b>x</b> $(bug) [a](b)';
  await chooseFromMenu(second, STORY, 'Rename');
  await second.answerInput('Rename Session', title);
  await shows(() => first.treeRows('Sessions'), title);
  await chooseFromMenu(second, title, 'Archive');
  await second.treeRow('Archived').click();
  await chooseFromMenu(second, title, 'Delete');
  await second.clickButton('Delete');
  await expect.poll(async () => (await second.treeRows('Sessions')).join()).not.toMatch(/Archived|<b>/);
});

test('full-auto is unlocked behind a dialog', async () => {
  await second.runCommand('WeChat: Set Project Mode');
  await second.pick('blog');
  await second.pick('Full-auto');
  await second.clickButton('Turn On Full-auto');
  await shows(() => first.treeRows('Sessions'), 'Full-auto');
  expect(await first.treeRow('Full-auto').innerText()).toContain('blog');
});

test('a file and a selection are sent to the phone', async () => {
  await openFile(second, 'login.test.ts');
  await shows(() => editorTexts(second), 'assert.ok');
  await second.runCommand('WeChat: Send to WeChat');
  expect(String((await desk.sees(({ kind }) => kind === 'file')).bytes)).toBe(SHOP['login.test.ts']);
  await second.runCommand('Select All');
  await second.runCommand('WeChat: Send Selection to WeChat');
  expect((await desk.sees('login.test.ts:1')).text).toContain(SHOP['login.test.ts']);
});

test('a menu of the chat is a quick pick at the desk, and Explain Routing shows its reply', async () => {
  await second.runCommand('WeChat: Switch Project');
  await second.pick('Daily');
  await shows(() => first.statusBar(), 'WeChat · Daily');
  await second.runCommand('WeChat: Explain Routing');
  await second.answerInput('Explain Routing', 'fix the login of shop');
  await expect.poll(() => second.webview().locator('body').innerText()).toContain('shop');
});

test('a stranger is admitted in the sidebar', async () => {
  const stranger = desk.wechat.phone('stranger');
  stranger.send('let me in');
  await chooseFromMenu(second, 'Not admitted', 'Admit as Guest');
  await shows(() => first.treeRows('Contacts'), 'Guest');
  expect(desk.model.requests.filter(({ raw }) => raw.includes('let me in'))).toEqual([]);
});

test('the leader is killed in mid-turn, and the answer still arrives once', async () => {
  desk.model.reply({ stall: true }, 'The late answer', 'The next answer');
  desk.phone.send('take your time');
  await desk.modelIsAsked('take your time');
  first.killExtensionHost();
  // Without its page, VS Code cannot start the killed host again.
  await first.page.close();
  await desk.sees('The late answer');
  desk.phone.send('and now?');
  await desk.sees('The next answer');
  expect(desk.timesSeen('The late answer')).toBe(1);
  expect(desk.wechat.overlappingPolls).toEqual([]);
  expect(desk.wechat.violations).toEqual([]);
});
