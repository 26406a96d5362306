import { afterAll, beforeAll, expect, test } from 'vitest';
import { DshSimulator } from '../simulators/dsh/simulator.ts';
import { ReaderHookSimulator } from '../simulators/reader-hook/simulator.ts';
import { WechatAiSimulator } from '../simulators/wechat-ai/simulator.ts';
import { type Desk, shows, startDesk } from './desk.ts';
import { type EditorWindow, UI_TIMEOUT_MS } from './support/editor-window.ts';

// In order: each test goes on from where the last one ended.
const patiently = { timeoutMs: UI_TIMEOUT_MS };
let desk: Desk;
let window: EditorWindow;
let wechatAi: WechatAiSimulator;
let readerHook: ReaderHookSimulator;
let dsh: DshSimulator;

beforeAll(async () => {
  wechatAi = await WechatAiSimulator.start();
  readerHook = await ReaderHookSimulator.start();
  dsh = await DshSimulator.start();
  const settings = Object.entries({
    ...readerHook.settings,
    'channels.wechatAi.url': wechatAi.settings['channels.wechatAi.url'],
    'channels.wechatAi.pollSeconds': 0.3,
    allowFrom: [wechatAi.group('Team').entry, dsh.group('Team').entry],
  });
  const named = Object.fromEntries(settings.map(([key, value]) => [`wechat.${key}`, value]));
  desk = await startDesk({ withModel: true, settings: named });
  desk.model.script = ({ raw }) => (raw.includes('oolong') ? 'Have some oolong.' : 'I know nothing of you.');
  window = await desk.workbench.openWindow();
  await desk.logIn(window);
});
afterAll(() => Promise.all([desk, wechatAi, readerHook, dsh].map((each) => each?.close())));

test('Set Up Channel warns of the risk, connects, and keeps secrets out of the settings', async () => {
  await window.runCommand('WeChat: Set Up Channel');
  await window.pick('wechat-ai container');
  await window.page.getByText('may restrict or ban the account').waitFor();
  await window.screenshot('channel-risk');
  await window.clickButton('Accept the Risk');
  await window.answerInput('MCP server', wechatAi.settings['channels.wechatAi.url']);
  await window.answerInput('.env file', '');
  await window.answerInput('MCP token', wechatAi.secrets.token);
  await shows(() => window.notifications(), 'wechat-ai is connected');

  await window.runCommand('WeChat: Set Up Channel');
  await shows(() => window.quickPickItems(), 'DSH Chat');
  await window.screenshot('channel-list');
  await window.pick('DSH Chat');
  await window.answerInput('DSH Chat server', dsh.url);
  await window.answerInput('AI key', dsh.secrets.aiKey);
  await shows(() => window.notifications(), 'DSH Chat is connected');
  expect(await desk.savedSettings()).not.toMatch(new RegExp(`${wechatAi.secrets.token}|${dsh.secrets.aiKey}`));
  expect(dsh.openSockets).toBe(1);
});

test("Add Chat finds a group, and shows the edit that the Reader's allow-list needs", async () => {
  const group = readerHook.group('Team');
  readerHook.unlisted.add(group);
  await window.runCommand('WeChat: Add Chat');
  await window.pick('Reader + Hook');
  await window.answerInput('Find a chat', 'Tea');
  await window.pick(group.id);
  await window.page.getByText(`Team: add ${readerHook.idOf(group)} to wechat.whitelist.groups`).waitFor();
  await window.screenshot('channel-allow-list');
  await window.clickButton('Cancel');
  readerHook.unlisted.clear();
  expect(await desk.savedSettings()).toContain(group.entry);
});

test("all four channels answer at once, and a member's @ gets an answer from that member's memory", async () => {
  desk.phone.send('hello');
  const talks = [wechatAi, readerHook, dsh].map(async (sim) => {
    const [group, alice] = [sim.group('Team'), sim.member('Alice')];
    group.write(alice, '/remember My favourite tea is oolong', { mention: true });
    await group.sees('oolong', patiently);
    // Pushes those words out of the recent messages, so that only the memory can bring them back.
    for (let count = 0; count < 40; count++) group.write(sim.member('Bob'), `chatter ${count}`);
    group.write(sim.member('Bob'), 'Which tea is my favourite?', { mention: true });
    await group.sees('I know nothing of you.', patiently);
    group.write(alice, 'Which tea is my favourite?', { mention: true });
    await group.sees('Have some oolong.', patiently);
    return sim.violations;
  });
  await desk.sees('I know nothing of you.');
  expect(await Promise.all(talks)).toEqual([[], [], []]);
});

test('Manage Accounts logs an iLink account out, and the other channels go on', async () => {
  await window.runCommand('WeChat: Manage Accounts');
  await shows(() => window.quickPickItems(), 'Owner · connected');
  await window.pick(desk.phone.userId);
  await window.clickButton('Log Out');
  await expect.poll(() => desk.wechat.openPolls).toBe(0);
  dsh.group('Team').write(dsh.member('Alice'), 'Still there?', { mention: true });
  await dsh.group('Team').sees('', patiently);
});
