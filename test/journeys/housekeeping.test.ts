import { existsSync, globSync, mkdirSync, readdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.ts';
import { startWorld } from './world.ts';

function plant(path: string, { ageMs = 0, bytes = 1 } = {}) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  truncateSync(path, bytes);
  const at = new Date(Date.now() - ageMs);
  utimesSync(path, at, at);
  return path;
}

test('attachments go when they are old or beyond the size of their folder, oldest first', async () => {
  const { phone, clock, dataFolder } = await startWorld();
  phone.sendFile('notes.txt', 'fresh');
  phone.send('read this');
  await phone.sees('sim/chat');
  const [received = ''] = globSync(join(dataFolder, 'chats/*/attachments/*'));
  const folder = dirname(received);
  plant(join(folder, 'old.txt'), { ageMs: 31 * DAY_MS });
  const older = plant(join(folder, 'older.mp4'), { ageMs: 2 * DAY_MS, bytes: 600 * 2 ** 20 });
  const newer = plant(join(folder, 'newer.mp4'), { ageMs: DAY_MS, bytes: 600 * 2 ** 20 });
  await clock.advance(HOUR_MS);
  await expect.poll(() => readdirSync(folder)).toHaveLength(2);
  expect([received, newer, older].map(existsSync)).toEqual([true, true, false]);
});

test("in the guests' shared folder, only what the bridge saved is deleted", async () => {
  const { clock, configure, makeProject } = await startWorld();
  const shared = makeProject('shared');
  configure({ 'guests.sharedFolder': shared });
  const own = plant(join(shared, 'attachments', 'contract.pdf'), { ageMs: 400 * DAY_MS });
  const saved = plant(join(shared, 'wechat-attachments', '1-1-picture.jpg'), { ageMs: 31 * DAY_MS });
  await clock.advance(HOUR_MS);
  await expect.poll(() => existsSync(saved)).toBe(false);
  expect(existsSync(own)).toBe(true);
});

test('only the latest strangers stay listed', async () => {
  const { sim, clock, api, ask, ownerId } = await startWorld();
  await ask('hello');
  const ids = async () => (await api.contacts.list()).map(({ id }) => id);
  sim.phone('first').send('hi');
  await expect.poll(ids).toHaveLength(2);
  for (let index = 0; index < 200; index++) sim.phone(`later${index}`).send('hi');
  await expect.poll(ids).toHaveLength(202);
  await ask('still there?');
  await clock.advance(HOUR_MS);
  await expect.poll(ids).toHaveLength(201);
  expect(await ids()).toContain(ownerId);
  expect((await ids()).join()).not.toContain('first');
});

test('what /undo keeps goes when it is old, with no further edit', async () => {
  const { model, clock, ask, dataFolder } = await startWorld({ projects: { shop: { 'a.txt': 'one' } } });
  await ask('/project shop');
  model.reply({ toolCalls: [{ name: 'write_file', args: { path: 'a.txt', content: 'two' } }] }, 'Edited.');
  await ask('edit');
  const kept = () => globSync(join(dataFolder, 'changes/*/**'));
  expect(kept()).not.toEqual([]);
  const longAgo = new Date(Date.now() - 15 * DAY_MS);
  for (const path of kept()) utimesSync(path, longAgo, longAgo);
  await clock.advance(2 * HOUR_MS);
  await expect.poll(kept).toEqual([]);
});

test('a stray copy of an outgoing file goes, and a held one stays until it is sent', async () => {
  const { phone, model, clock, ask, dataFolder } = await startWorld();
  const send = { name: 'send_file', args: { path: 'a.txt' } };
  const write = { name: 'write_file', args: { path: 'a.txt', content: 'kept' } };
  model.reply({ toolCalls: [write, ...Array.from({ length: 10 }, () => send)] }, 'All sent.');
  phone.send('send it ten times');
  await phone.sees('All sent.');
  const folder = join(dataFolder, 'outgoing');
  await expect.poll(() => readdirSync(folder)).toHaveLength(1);
  const stray = plant(join(folder, 'stray.txt'));
  await clock.advance(2 * DAY_MS);
  await expect.poll(() => existsSync(stray)).toBe(false);
  expect(readdirSync(folder)).toHaveLength(1);
  await ask('/more');
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});
