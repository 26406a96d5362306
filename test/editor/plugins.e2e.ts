import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveLoopback, type Loopback } from '../simulators/loopback.ts';
import { article } from '../support/simulated-web.ts';
import { editorTexts, shows, startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// The installed extension with each kind of outside tool. The tests run in order.
let desk: Desk;
let window: EditorWindow;
let site: Loopback;

beforeAll(async () => {
  const page = article('Tides', ['The moon pulls the sea.']);
  site = await serveLoopback(({ response }) => void response.writeHead(200, page.headers).end(page.body));
  const args = [join(import.meta.dirname, '../tools/mcp-server.ts')];
  const settings = {
    'wechat.web.searchEngines': [{ engine: 'bing', baseUrl: site.url }],
    'wechat.web.privateOrigins': [site.url],
    'wechat.mcpServers': { calc: { command: process.execPath, args, env: { SAMPLE_TOKEN: '${key}' } } },
    'wechat.plugins.timeoutSeconds': 4,
  };
  desk = await startDesk({ withModel: true, settings });
  const extensionDevelopmentPath = join(import.meta.dirname, '../fixtures/tool-provider');
  window = await desk.workbench.openWindow(await desk.workbench.createFolder('notes'), { extensionDevelopmentPath });
  await desk.logIn(window);
});
afterAll(() => Promise.all([desk?.close(), site?.close()]));

async function use(name: string, args: object) {
  desk.model.reply({ toolCalls: [{ name, args }] }, ({ toolResults }) => `Result: ${toolResults[0]?.text}`);
  desk.phone.send('go');
  await desk.sees('Approval needed');
  desk.phone.send('yes');
  return (await desk.sees('Result')).text;
}

/** An open list does not change, so it is opened anew for each look. */
async function managedItems() {
  await window.runCommand('WeChat: Manage Plugins');
  await window.page.getByText('MCP ·').waitFor();
  const items = await window.quickPickItems();
  await window.page.keyboard.press('Escape');
  return items;
}

test('an MCP server says that it lacks its key, and takes one', async () => {
  await shows(() => window.notifications(), 'calc has a problem');
  await window.runCommand('WeChat: Set Tool Key');
  await window.pick('calc');
  await window.answerInput('Paste the key', 'hunter2-key');
  expect(await use('fetch_url', { url: site.url })).toContain('The moon pulls the sea.');
  await shows(managedItems, 'calc__add');
  expect(await use('calc__add', { a: 20, b: 22 })).toContain('42');
  expect(await desk.savedSettings()).not.toContain('hunter2-key');
});

test('New Plugin opens a plugin that works, and a bad save is shown', async () => {
  await window.runCommand('WeChat: New Plugin');
  await window.answerInput('New Plugin', 'hello');
  await shows(() => editorTexts(window), 'hello_greet');
  expect(await use('hello_greet', { name: 'Li' })).toContain('Hello, Li!');
  await window.page.locator('.part.editor .view-lines').click();
  await window.page.keyboard.press('Control+Home');
  await window.page.keyboard.insertText('throw new Error("half written");');
  await window.page.keyboard.press('Control+s');
  await shows(() => window.notifications(), 'hello has a problem: half written');
  await window.runCommand('WeChat: Manage Plugins');
  await shows(() => window.quickPickItems(), 'not working');
  await window.screenshot('plugins');
  await window.pick('hello');
  await shows(() => window.quickPickItems(), 'Switch Off for');
  await window.page.keyboard.press('Escape');
});

test("another extension's tool runs once chosen, and one that waits on a dialog says so", async () => {
  await window.runCommand('WeChat: Choose VS Code Tools');
  await window.page.getByText('Which tools may the agent call?').waitFor();
  await window.page.keyboard.type('sample_shout');
  await window.pick('sample_shout');
  await window.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await shows(managedItems, 'up and running sample_shout');
  expect(await use('sample_shout', { text: 'quiet' })).toContain('QUIET');
  expect(await use('sample_shout', { text: 'careful' })).toContain('waiting for a confirmation in VS Code');
});
