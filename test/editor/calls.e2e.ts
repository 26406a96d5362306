import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { standInInhibitor } from '../schedule/inhibitor.ts';
import { chooseFromMenu, type Desk, shows, startDesk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

// Plays another agent in the editor: it calls a tool with what is typed into a box, and shows the result.
const AGENT = {
  'package.json': JSON.stringify({
    name: 'agent',
    publisher: 'tests',
    version: '1.0.0',
    engines: { vscode: '^1.101.0' },
    main: 'main.js',
    contributes: { commands: [{ command: 'agent.call', title: 'Call Tool' }] },
    activationEvents: ['onStartupFinished'],
  }),
  'main.js': `const { commands, lm, window } = require('vscode');
    exports.activate = () => commands.registerCommand('agent.call', async () => {
      const [name, input] = JSON.parse(await window.showInputBox({ prompt: 'Tool call' }));
      const text = await lm.invokeTool(name, { input }).then(({ content }) => content[0].value, (error) => error.message);
      window.showInformationMessage(text);
    });`,
};
const BUILD =
  'touch started; until [ -e go ]; do sleep 0.1; done; echo "token=abcd1234efgh"; echo "2 tests broke"; exit 3';
const TASKS = {
  version: '2.0.0',
  tasks: [{ label: 'package', type: 'shell', command: 'sh build.sh', problemMatcher: [] }],
};

let desk: Desk;
let window: EditorWindow;
let folder: string;
const inhibitor = standInInhibitor();

beforeAll(async () => {
  desk = await startDesk({ withModel: true });
  folder = await desk.workbench.createFolder('shop', {
    'build.sh': BUILD,
    '.env': 'A=1',
    '.vscode/tasks.json': JSON.stringify(TASKS),
  });
  const extensionDevelopmentPath = await desk.workbench.createFolder('agent', AGENT);
  window = await desk.workbench.openWindow(folder, { extensionDevelopmentPath });
  await desk.logIn(window);
  desk.phone.send('/jobs');
  await desk.sees('There are no jobs');
});
afterAll(async () => {
  await desk?.close();
  inhibitor.remove();
});

function reportedCommands() {
  return desk.phone.texts.filter((text) => text.startsWith('❌')).map((text) => /\$ (.*)/.exec(text)?.[1]);
}

async function callTool(name: string, input: object = {}) {
  await window.runCommand('Call Tool');
  await window.answerInput('Tool call', JSON.stringify([name, input]));
}

test('a job is added, paused and deleted in the sidebar', async () => {
  await window.openViewContainer('WeChat');
  await window.runCommand('WeChat: Add Job');
  await window.pick('Work for the agent');
  await window.pick('shop');
  await window.answerInput('What should the agent do?', '$(bug) <b>commits</b>');
  await window.answerInput('When?', '0 9 * * 1-5');
  await shows(() => window.treeRows('Jobs'), '09:00');
  await window.screenshot('jobs');
  await chooseFromMenu(window, '<b>commits</b>', 'Pause Job');
  await shows(() => window.treeRows('Jobs'), 'paused');
  await chooseFromMenu(window, '<b>commits</b>', 'Delete Job');
  await window.clickButton('Delete');
  await expect.poll(() => window.treeRows('Jobs')).toEqual([]);
});

test('/watch reports a terminal command with its redacted output, and the reply goes to its project', async () => {
  await window.runCommand('Terminal: Create New Terminal');
  await window.page.locator('.terminal-command-decoration').first().waitFor({ state: 'attached' });
  await window.page.keyboard.type('sh build.sh\n');
  await expect
    .poll(async () => {
      desk.phone.send('/watch');
      return (await desk.sees(/I will tell you|No task/)).text;
    })
    .toContain('sh build.sh');
  await writeFile(join(folder, 'go'), '');
  const { text } = await desk.sees('exit code 3');
  expect(text).toContain('$ sh build.sh\ntoken=[redacted]\n2 tests broke\n');
  desk.phone.send('why?');
  expect((await desk.sees('why?')).text).toContain('— shop');
});

test('"Notify Me When Done" reports a task once', async () => {
  await rm(join(folder, 'go'));
  await window.runCommand('Tasks: Run Task');
  await window.pick('package');
  await window.page.locator('.tabs-list').getByText('package').first().waitFor();
  await window.runCommand('WeChat: Notify Me When Done');
  await shows(() => window.notifications(), 'Your phone will get the result of "package"');
  await writeFile(join(folder, 'go'), '');
  expect((await desk.sees('$ package')).text).toMatch(/exit code 3[^]*2 tests broke/);
  desk.phone.send('/watch');
  await desk.sees('No task');
  expect(reportedCommands()).toEqual(['sh build.sh', 'package']);
});

test("the agent's own task is not the user's next command", async () => {
  await window.runCommand('WeChat: Notify Me When Done');
  await shows(() => window.notifications(), 'Nothing is running');
  desk.model.reply({ toolCalls: [{ name: 'run_task', args: { name: 'package' } }] }, 'The task failed.');
  await Promise.all(['go', 'started'].map((name) => rm(join(folder, name))));
  desk.phone.send('run it again');
  await desk.sees('sh build.sh');
  desk.phone.send('y');
  await expect.poll(() => existsSync(join(folder, 'started'))).toBe(true);
  desk.phone.send('/watch');
  await desk.sees(/I will tell you|No task/);
  await writeFile(join(folder, 'go'), '');
  await desk.sees('The task failed.');
  desk.phone.send('/watch');
  await desk.sees('No task');
  expect(reportedCommands()).toEqual(['sh build.sh', 'package']);
});

test("the editor's agents reach the phone through tools", async () => {
  await callTool('wechat_status');
  await shows(() => window.notifications(), '"connection":"connected"');
  await callTool('wechat_send_message', { text: 'The refactoring is done.' });
  await desk.sees('The refactoring is done.');
  await callTool('wechat_ask', { question: 'Postgres or SQLite?' });
  await desk.sees('Postgres or SQLite?');
  desk.phone.send('SQLite');
  await shows(() => window.notifications(), 'The user answered: SQLite');

  await callTool('wechat_send_file', { path: join(folder, 'build.sh') });
  await window.clickButton(/^(Yes|Allow)/);
  expect(String((await desk.sees(({ kind }) => kind === 'file')).bytes)).toBe(BUILD);
  await callTool('wechat_send_file', { path: join(folder, '.env') });
  await window.clickButton(/^(Yes|Allow)/);
  await shows(() => window.notifications(), 'may hold secrets');
  await callTool('wechat_reset_session');
  await window.clickButton(/^(Yes|Allow)/);
  await shows(() => window.notifications(), 'ew session');
});

test('"Keep Awake" shows in the status bar, and ends with a killed extension host', async () => {
  await window.runCommand('WeChat: Keep Awake');
  await shows(() => window.statusBar(), 'Awake');
  await expect.poll(inhibitor.events).toEqual(['held']);
  await window.screenshot('keep-awake');
  window.killExtensionHost();
  await expect.poll(inhibitor.events).toEqual(['held', 'released']);
});
