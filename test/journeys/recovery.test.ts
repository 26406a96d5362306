import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startWorld, type World } from './world.ts';

const never = { wait: new Promise(() => {}) };

/** Starts again from the files as they are at this instant, which is all that a kill leaves. */
async function crash(world: World) {
  const folders = ['store', 'sessions'].map((name) => [join(world.dataFolder, name), join(world.root, name)] as const);
  for (const [live, copy] of folders) cpSync(live, copy, { recursive: true });
  await world.restart(() => {
    for (const [live, copy] of folders) {
      rmSync(live, { recursive: true });
      cpSync(copy, live, { recursive: true });
      rmSync(copy, { recursive: true });
    }
  });
}

test('a crash in mid-turn with a second message waiting answers each once, in order', async () => {
  const world = await startWorld();
  const { phone, model, log } = world;
  model.reply(never);
  phone.send('first');
  await model.nextRequest();
  phone.send('second');
  await expect.poll(() => log.lines.join()).toContain('Message 2: queued');
  await crash(world);
  await phone.sees('second');
  await world.idle();
  expect(phone.texts.map((text) => /first|second|held/.exec(text)?.[0])).toEqual(['first', 'second', 'held']);
});

test('a message that brings its turn down three times is set aside, and the next one is answered', async () => {
  const world = await startWorld();
  const { phone, model } = world;
  model.reply(never, never, never);
  phone.send('poison');
  for (let count = 0; count < 3; count++) {
    await model.nextRequest();
    await crash(world);
  }
  await phone.sees(/"poison" broke off three times/);
  expect(await world.ask('harmless')).toContain('harmless');
  expect(model.requests).toHaveLength(4);
  expect(model.requests[3]?.raw).not.toContain('poison');
});

test('reloading the window does not count against a message', async () => {
  const world = await startWorld();
  world.model.reply(never, never, never);
  world.phone.send('patient');
  for (let count = 0; count < 3; count++) {
    await world.model.nextRequest();
    await world.restart();
  }
  await world.phone.sees(/patient[^]*tokens/);
});

test('a command that a crash cut off is not run again unless the user says so', async () => {
  const world = await startWorld({
    projects: { shop: { 'count.cjs': "require('fs').appendFileSync('runs', 'x'); setTimeout(() => {}, 60000)" } },
  });
  const { phone, model, folders } = world;
  const runs = join(folders.shop!, 'runs');
  await world.ask('/project shop');
  model.reply({ toolCalls: [{ name: 'run_command', args: { command: 'node count.cjs' } }] }, 'Left it alone.');
  await world.ask('count');
  phone.send('always');
  await expect.poll(() => existsSync(runs)).toBe(true);
  await crash(world);
  await phone.sees(/quit during this step[^]*node count\.cjs/);
  expect(await world.ask('no')).toContain('Left it alone.');
  expect(readFileSync(runs, 'utf8')).toBe('x');
});

test('a second window does not poll, and takes over the turn when the first closes', async () => {
  const world = await startWorld({ projects: { shop: {} } });
  const { phone, model, sim } = world;
  const second = await world.openWindow([world.makeProject('blog')]);
  expect(await world.ask('/projects')).toMatch(/1\. Daily ★\n2\. blog\n3\. shop/);
  await second.api.commands.run(world.ownerId, '/stay 2', 'en');
  expect(await world.ask('/status')).toMatch(/Stay: until/);
  expect(second.events).toContainEqual({ type: 'changed', topics: expect.arrayContaining(['contacts']) });

  model.reply(never);
  phone.send('carry on');
  await model.nextRequest();
  await world.window.close();
  await phone.sees('carry on');
  expect(second.isLeader()).toBe(true);
  expect(await world.ask('/projects')).not.toContain('shop');
  expect(phone.texts.filter((text) => text.includes('carry on'))).toHaveLength(1);
  expect(sim.overlappingPolls).toEqual([]);
});
