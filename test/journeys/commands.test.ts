import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { startWorld } from './world.ts';

const projects = { shop: {}, 'my blog': {} };
const settings = { 'router.mode': 'off' };
const start = () => startWorld({ projects, settings, speed: 20 });

test('projects are picked by menu, number or whole name, each with its own session', async () => {
  const world = await start();
  const { ask, model } = world;
  await ask('/projects');
  expect(await ask('3')).toContain('Now in shop');
  expect(await ask('about the checkout page and everything on it')).toMatch(/— shop · sim\/chat/);
  expect(await ask('/project my blog')).toContain('Now in my blog');
  await ask('about posts');
  expect(JSON.stringify(model.requests.at(-1)?.messages)).not.toContain('checkout');
  expect(await ask('/sessions')).not.toContain('checkout');
  await world.restart();
  expect(await ask('/status')).toContain('Project: my blog');
  expect(await ask('/project 3')).toBe('Now in shop · "about the checkout page…"');
  expect(await ask('/home')).toContain('Now in Daily');
  expect(await ask('/project nothing')).toContain('No open project');
  expect(await ask('/project 9')).toContain('Usage: /project');
});

test('folders with the same name are told apart', async () => {
  const { ask, makeProject, openWindow } = await startWorld();
  await openWindow([makeProject('work/app'), makeProject('home/app')]);
  expect(await ask('/project app')).toContain('1. app (home)\n2. app (work)');
  expect(await ask('2')).toContain('Now in app (work)');
});

test('sessions come eight to a page, can be searched, and an old one keeps its context after idling', async () => {
  const { ask, api, model, clock, ownerId, log } = await start();
  await ask('the oldest topic');
  for (let count = 0; count < 9; count++) await api.commands.run(ownerId, '/new', 'en');
  await expect.poll(() => clock.advance(HOUR_MS).then(() => log.lines.join())).toContain('is released');
  expect((await ask('/sessions')).match(/^\d\. /gm)).toHaveLength(8);
  expect(await ask('n')).toContain('2. the oldest topic');
  expect(await ask('/sessions OLDEST')).toContain('1. the oldest topic');
  await ask('1');
  await ask('go on');
  expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain('the oldest topic');
});

test('a number just after a menu expired gets a hint once', async () => {
  const { ask, clock } = await start();
  await ask('/projects');
  await clock.advance(6 * MINUTE_MS);
  expect(await ask('2')).toContain('expired');
  expect(await ask('2')).toContain('sim/chat');
});

test('commands work as phones type them, and a path is no command', async () => {
  const { ask, model } = await start();
  for (const line of ['／ＳＴＡＴＵＳ', '/Status。', ' /状态', '、status'])
    expect(await ask(line)).toContain('Project: Daily');
  expect(await ask('/项目２')).toContain('Now in my blog');
  expect(await ask('/stauts')).toContain('Did you mean /status?');
  expect(await ask('/new now')).toContain('Usage: /new');
  expect(model.requests).toEqual([]);
  await ask('/etc/hosts 是什么。');
  expect(model.requests[0]?.lastUserText).toMatch(/\/etc\/hosts 是什么。$/);
});

test('/stay pins for two hours, then tells the time left', async () => {
  const { ask, clock } = await startWorld();
  expect(await ask('/stay')).toContain('2 h left');
  await clock.advance(HOUR_MS + 30 * MINUTE_MS);
  expect(await ask('/stay')).toMatch(/\((29|30) min left/);
  expect(await ask('/stay forever')).toContain('Usage');
  expect(await ask('/stay off')).toContain('switching is back on');
  expect(await ask('/status')).toContain('Stay: none');
});

test('commands are answered while a turn runs, and /stop drops what was queued', async () => {
  const { ask, phone, model } = await start();
  model.reply({ wait: new Promise(() => {}) });
  phone.send('slow');
  const request = await model.nextRequest();
  phone.send('queued one');
  phone.send('queued two');
  expect(await ask('/status')).toMatch(/working in Daily[^]*Queued messages: 2/);
  expect(await ask('/stop')).toBe('Stopped. Dropped 2 queued messages.');
  await expect.poll(() => request.aborted).toBe(true);
  expect(await ask('next')).toContain('next');
  expect(await ask('/stop')).toBe('Nothing is running.');
});

test('a busy session goes on after a switch, its answer is labelled, and quoting it continues there', async () => {
  const { ask, phone, model, idle } = await start();
  const gate = Promise.withResolvers<void>();
  await ask('/project shop');
  model.reply({ wait: gate.promise, text: 'Build fixed.' });
  phone.send('fix the build');
  await model.nextRequest();
  expect(await ask('/home')).toContain('still working in shop');
  expect(await ask('meanwhile')).toContain('meanwhile');
  gate.resolve();
  const answer = await phone.sees('Build fixed.');
  expect(answer.text).toMatch(/^\[shop · "fix the build"\]/);
  await idle();
  phone.send('and the tests?', { quote: answer });
  await phone.sees(/^\[shop[^]*and the tests\?/);
  expect(JSON.stringify(model.requests.at(-1)?.messages)).not.toContain('meanwhile');
});

test('only two sessions work at once', async () => {
  const { ask, phone, model } = await start();
  const gate = Promise.withResolvers<void>();
  model.script = ({ lastUserText }) => ({ wait: gate.promise, text: lastUserText.slice(-6) });
  for (const name of ['task 1', 'task 2', 'task 3']) {
    phone.send(name);
    await ask('/new');
  }
  expect(model.requests).toHaveLength(2);
  gate.resolve();
  await phone.sees(/task 3\n\n—/);
});

test('a message for a closed folder waits for it, and is never run elsewhere unasked', async () => {
  const { ask, phone, model, window, folders, clock, log, sim } = await start();
  await ask('/project shop');
  await window.setFolders([]);
  phone.send('during a reload');
  await expect.poll(() => log.lines.join()).toContain('waits for its folder');
  await window.setFolders([folders.shop!]);
  await phone.sees(/during a reload[^]*— shop/);

  await window.setFolders([folders['my blog']!]);
  phone.send('after closing');
  expect(await ask('/status')).toContain('shop (not open)');
  // A poll that is still on its way at the leap is given up a tick later, and could take the next message with it.
  await expect.poll(() => sim.openPolls).toBe(1);
  await clock.advance(MINUTE_MS);
  await phone.sees(/not open in VS Code[^]*1\. Daily\n2\. my blog/);
  expect(model.requests).toHaveLength(1);
  expect(await ask('2')).toMatch(/after closing[^]*— my blog/);
});

test('/model takes a unique part of a name, and is kept with the context', async () => {
  const world = await start();
  const { ask, model } = world;
  await ask('remember me');
  expect(await ask('/models')).toContain('1. sim/chat ★');
  expect(await ask('/model n')).toContain('2. sim/thinking');
  expect(await ask('/model 2')).toContain('Now using sim/thinking');
  expect(await ask('/model ink')).toContain('Now using sim/thinking');
  expect(await ask('/model sim')).toContain('More than one matches');
  await world.restart();
  expect(await ask('again')).toContain('— sim/thinking');
  expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain('remember me');
});

test('/history shows the last turns with secrets masked', async () => {
  const { ask } = await start();
  for (const text of ['one', 'my key is sk-abcdefghijklmnopqrstuvwxyz123456', 'call 13812345678']) await ask(text);
  const history = await ask('/history 2');
  expect(history).toMatch(/my key is[^]*call/);
  expect(history).not.toMatch(/ one|abcdefghijklmnop|13812345678/);
});

test('a long session is summarized between turns, and /compact does it now', async () => {
  const { ask, model, api, configure, ownerId, log } = await start();
  model.script = ({ toolNames }) => (toolNames.length > 0 ? 'Noted.' : 'THE SUMMARY');
  for (let count = 0; count < 8; count++) await ask(`fact ${count} ${'word '.repeat(200)}`);
  expect((await api.commands.run(ownerId, '/compact', 'en')).text).toContain('Summarized 2');
  configure({ 'compaction.tokens': 1000 });
  await ask('one more');
  await expect.poll(() => log.lines.join()).toContain(': compacted');
  await ask('and now?');
  const sent = JSON.stringify(model.requests.findLast(({ toolNames }) => toolNames.length > 0)?.body);
  expect(sent).toContain('THE SUMMARY');
  expect(sent).not.toContain('fact 1 ');
  const [session] = await api.sessions.list({ projectId: 'daily', limit: 1 });
  expect((await api.sessions.markdown(session!.id, 'en')).text).toContain('fact 0 ');
});

test('a long session is read as Markdown in pages, with nothing missing or repeated', async () => {
  const { api, ask, model } = await startWorld();
  for (const word of ['first', 'second', 'third']) {
    model.reply('Noted.');
    await ask(`${word} ${'- '.repeat(30_000)}`);
  }
  const [session] = await api.sessions.list({ projectId: 'daily', limit: 1 });
  const last = await api.sessions.markdown(session!.id, 'en');
  const before = await api.sessions.markdown(session!.id, 'en', last.earlier);
  expect([last, before].map(({ text }) => text.match(/first|second|third|Noted/g))).toEqual([
    ['second', 'Noted', 'third', 'Noted'],
    ['first', 'Noted'],
  ]);
  expect(before.earlier).toBeUndefined();
});

test('the desk renames, archives, switches to and deletes sessions', async () => {
  const { ask, api } = await start();
  await ask('first topic');
  await ask('/new');
  const old = (await api.sessions.list({ projectId: 'daily', limit: 9 })).find(({ current }) => !current)!;
  await api.sessions.rename(old.id, 'Renamed');
  await api.sessions.setArchived(old.id, true);
  expect(await ask('/sessions')).not.toContain('Renamed');
  await api.sessions.switchTo(old.id);
  expect(await ask('/status')).toContain('Session: Renamed');
  await api.sessions.delete(old.id);
  expect(await ask('/history')).toContain('no history');
});

test.for(['en', 'zh'])('/help, and the refusal of a very long name, are one message each in %s', async (language) => {
  const { ask } = await startWorld({ settings: { language } });
  expect(await ask('/help')).toContain('/route');
  expect(await ask(`/project ${'x'.repeat(5000)}`)).toContain('/projects');
  expect(await ask('/stay 999')).toContain('168');
});
