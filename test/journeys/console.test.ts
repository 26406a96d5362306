import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.ts';
import { consoleRequests, type EditorRequests } from '../../src/editor/console/requests.ts';
import { startWorld, type WorldOptions } from './world.ts';

const KEY = 'sk-test-0123456789abcdef0123';

/** A session begun on the phone, and the console's requests in a window that does not lead. */
async function openConsole(options?: WorldOptions) {
  const world = await startWorld(options);
  await world.ask('My cat is called Mochi');
  const follower = await world.openWindow();
  const desk = consoleRequests(follower.api, follower.settings, {} as EditorRequests);
  const { id } = (await desk.sessions('', 1))[0]!;
  return { world, desk, id, read: async () => (await desk.read(id, { count: 50 }))! };
}

test('the desk and the phone share one session, and an answer goes where its question came from', async () => {
  const { world, desk, id, read } = await openConsole();
  world.model.reply('For the desk');
  await desk.ask(id, 'She is three');
  await expect.poll(async () => (await read()).messages.at(-1)?.text).toBe('For the desk');
  await world.ask('How old is she?');
  expect(world.model.requests.at(-1)?.raw).toMatch(/Mochi[^]*She is three[^]*For the desk/);
  expect(world.phone.texts.join()).not.toContain('For the desk');
});

test('a desk turn that fails is explained at the desk, until one succeeds', async () => {
  const { world, desk, id, read } = await openConsole();
  world.model.reply({ error: { status: 402, message: 'Insufficient Balance' } });
  await desk.ask(id, 'Hello?');
  await expect.poll(async () => (await read()).failure).toContain('credit');
  await desk.ask(id, 'And now?');
  await expect.poll(async () => (await read()).messages.at(-1)?.type).toBe('assistant');
  expect((await read()).failure).toBeUndefined();
  expect(world.phone.texts).toHaveLength(1);
});

test('a manual message shows as held while the window is closed, and as sent once it has arrived', async () => {
  const { world, desk, id, read } = await openConsole();
  const stateOfNote = async () => (await read()).sends.find(({ text }) => text === 'Back at six')?.state;
  await expect.poll(async () => (await read()).sends[0]?.state).toBe('sent');
  await world.clock.advance(DAY_MS + 1000);
  await desk.send(id, 'Back at six');
  expect(await stateOfNote()).toBe('held');
  world.phone.send('/more');
  await world.phone.sees('Back at six');
  await expect.poll(stateOfNote).toBe('sent');
});

test('paging back reaches every message once, each step with its own result', async () => {
  const { world, desk, id } = await openConsole();
  const entries = Array.from({ length: 120 }, (_, index) => [
    { type: 'assistant', at: 1, text: `${index}`, model: 'm', toolCalls: [{ id: 'c', name: 't', arguments: '{}' }] },
    { type: 'tool-result', at: 1, callId: 'c', text: `${index}` },
  ]);
  const lines = entries.flat().map((entry) => `${JSON.stringify(entry)}\n`);
  appendFileSync(join(world.dataFolder, 'sessions', `${id}.jsonl`), lines.join(''));

  let page = (await desk.read(id, { count: 50 }))!;
  const seen = [...page.messages];
  expect(seen).toHaveLength(50);
  while (page.hasEarlier) {
    page = (await desk.read(id, { count: 50, before: seen[0]!.position }))!;
    seen.unshift(...page.messages);
  }
  const steps = seen.slice(2).map((message) => [message.text, 'steps' in message && message.steps[0]?.result]);
  expect(steps).toEqual(entries.map((_, index) => [`${index}`, `${index}`]));
});

test('the model reads the edited summary, and a stale edit is refused', async () => {
  const { world, desk, id } = await openConsole();
  for (let turn = 0; turn < 8; turn++) await world.ask(`Note ${turn}`);
  world.model.reply('The cat is Mochi.');
  await world.ask('/compact');
  await expect.poll(() => desk.summary(id)).toMatchObject({ text: 'The cat is Mochi.' });
  const { at } = (await desk.summary(id))!;
  await desk.editSummary(id, { at, text: 'The cat is Tofu.' });
  await expect(desk.editSummary(id, { at, text: 'The cat is Bao.' })).rejects.toThrow('has changed');
  await world.restart();
  await world.ask('Who is the cat?');
  expect(world.model.requests.at(-1)?.raw).toMatch(/Tofu[^]*Note 7/);
  expect(world.model.requests.at(-1)?.raw).not.toContain('Mochi');
});

test("a chat's setting applies to it, and an inherited value never becomes an override", async () => {
  const { world, desk } = await openConsole();
  const model = async () => (await desk.chatSettings(world.ownerId)).find(({ key }) => key === 'model');
  await desk.setChatSetting(world.ownerId, 'model', 'sim/vision');
  expect(await world.ask('Hi')).toContain('vision');
  await desk.setChatSetting(world.ownerId, 'model', 'sim/chat');
  world.configure({ model: 'sim/thinking' });
  expect(await model()).toEqual({ key: 'model', value: 'sim/thinking', overridden: false });
  await expect(desk.setChatSetting(world.ownerId, 'model', 'nonsense')).rejects.toThrow('provider/model');
  await expect(desk.setChatSetting(world.ownerId, 'enabled', false)).rejects.toThrow('every chat');
});

test('messages and tokens are counted by the day, across a restart', async () => {
  const { world } = await openConsole();
  await world.clock.advance(DAY_MS);
  await world.ask('One');
  await world.ask('Two');
  await world.restart();
  const days = (await world.api.console.usage()).filter(({ messages }) => messages > 0);
  expect(days.map(({ messages }) => messages)).toEqual([1, 2]);
  expect(days[1]?.inputTokens).toBeGreaterThan(days[0]!.inputTokens);
});

test('no key, chat text or id is in the settings for the page or in the diagnostics', async () => {
  const mcpServers = { wiki: { command: 'wiki', env: { TOKEN: KEY }, disabled: true } };
  const { world, desk } = await openConsole({ settings: { mcpServers, admins: ['wxid_friend'], tone: 7 } });
  await desk.saveProvider({ id: 'other', baseUrl: world.model.baseUrl, models: [] }, KEY);
  expect(await desk.keyedProviders()).toEqual(['other']);
  const fields = await desk.settings();
  expect(JSON.stringify(fields)).not.toContain(KEY);
  expect(fields.filter(({ value }) => value === undefined).map(({ key }) => key)).toEqual(['mcpServers']);
  const diagnostics = await world.api.console.diagnostics();
  expect(diagnostics).toMatch(/ilink: connected[^]*sim\/chat[^]*wechat\.tone is invalid/);
  for (const secret of [KEY, 'Mochi', 'wxid_friend', world.phone.userId]) expect(diagnostics).not.toContain(secret);
});

test('removing a provider takes its key along, and the next model steps up', async () => {
  const { world, desk } = await openConsole({ settings: { fallbackModels: ['sim/vision'] } });
  await desk.saveProvider({ id: 'other', baseUrl: world.model.baseUrl, models: [{ id: 'chat' }] }, KEY);
  await desk.setSetting('model', 'other/chat');
  await world.api.console.removeProvider('other');
  expect(await world.secrets.get('provider.other.key')).toBeUndefined();
  expect(await desk.modelHealth()).toEqual([{ ref: 'sim/vision', state: 'untried' }]);
});
