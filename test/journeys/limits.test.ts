import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test("a guest's flood of commands is cut off after 60, with one warning", async () => {
  const { sim, log, api } = await startWorld({ settings: { allowFrom: ['guest@im.wechat'] }, speed: 1 });
  const guest = sim.phone('guest');
  for (let count = 0; count < 70; count++) guest.send('/status');
  await expect.poll(() => log.lines.filter((line) => line.includes('over its rate limit'))).toHaveLength(10);
  const contact = (await api.contacts.list()).find(({ id }) => id === 'ilink:guest@im.wechat');
  expect(contact?.heldReplies).toBeLessThanOrEqual(61);
});

test('a backlog is handled in stretches, between which the event loop goes round', async () => {
  const world = await startWorld();
  const refused = () => world.log.lines.filter((line) => line.includes('not taken')).length;
  const stranger = world.sim.phone('stranger');
  const counts = new Set<number>();
  let probe = setImmediate(function note() {
    counts.add(refused());
    probe = setImmediate(note);
  });
  try {
    await world.restart(() => Array.from({ length: 50 }, (_, index) => stranger.send(`message ${index}`)));
    await expect.poll(refused).toBe(50);
  } finally {
    clearImmediate(probe);
  }
  expect(counts.size).toBeGreaterThanOrEqual(10);
});

test('a pasted page in place of the name of an agent is not repeated back', async () => {
  const { ask } = await startWorld();
  expect(await ask(`/agent ${'word '.repeat(5000)}`)).toMatch(/^There is no agent ".{1,40}"\. \/agent lists them\.$/);
});

test('a secret storage that never answers ends the turn with an explanation', async () => {
  const world = await startWorld();
  const { phone, secrets, clock } = world;
  const get = secrets.get;
  let reads = 0;
  secrets.get = (name) => (name.startsWith('provider.') ? new Promise(() => reads++) : get(name));
  await world.restart();
  const before = reads;
  phone.send('hello');
  await expect.poll(() => reads).toBeGreaterThan(before);
  await clock.advance(30_000);
  expect((await phone.sees()).text).toContain('secret storage does not answer');
});
