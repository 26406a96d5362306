import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { askAndWait } from '../../src/features/calls/ask.ts';
import { Watcher } from '../../src/features/calls/watcher.ts';
import { standInInhibitor } from '../schedule/inhibitor.ts';
import { startWorld, type World } from './world.ts';

/** The owner has written once, and the project is open in a window that does not lead. */
async function start(speed?: number) {
  const world = await startWorld({ speed });
  const shop = world.makeProject('shop');
  const other = await world.openWindow([shop]);
  await world.ask('/jobs');
  const user = { away: false };
  const absentOwner = () => (user.away ? world.ownerId : undefined);
  const watcher = new Watcher({ api: other.api.calls, clock: world.clock, settings: other.settings, absentOwner });
  const failBuild = () => {
    watcher.watchNext(world.ownerId);
    const command = watcher.started('npm run build', shop);
    command.output.add('error TS2304\r\n');
    return watcher.ended(command, 2);
  };
  const question = (text: string, signal = new AbortController().signal) =>
    askAndWait({ api: other.api.calls, clock: world.clock, log: world.log }, world.ownerId, text, signal);
  return { world, shop, other, user, watcher, failBuild, question };
}

const projectOf = async ({ api }: World) => (await api.state()).owner?.projectName;

test('/watch reaches another window, outlives the leader, and can be taken back', async () => {
  const { world, shop, other, watcher } = await start(1);
  const command = watcher.started('deploy --token=abcd1234efgh', shop);
  async function watch(line: string) {
    const reply = world.ask(line);
    await expect.poll(() => other.api.calls.watchRequests()).toHaveLength(1);
    await watcher.hearRequests();
    return reply;
  }
  expect(await watch('/watch')).toMatch(/I will tell you[^]*deploy --token=\[redacted\]/);
  expect(await watch('/watch off')).toContain('No longer watching');
  expect(command.watchers.size).toBe(0);
  await watch('/watch');
  await world.window.close();
  await expect.poll(other.isLeader).toBe(true);
  await watcher.ended(command, 0);
  await world.phone.sees('✅ Finished');
});

test('a plain reply continues in the project, and the model knows the output', async () => {
  const { world, failBuild } = await start();
  expect(await world.ask('/watch')).toContain('No task or terminal command is running');
  await failBuild();
  expect((await world.phone.sees('exit code 2')).text).toMatch(/error TS2304[^]*Reply to continue in shop/);
  expect(await projectOf(world)).toBe('');
  expect(await world.ask('why?')).toContain('— shop');
  expect(world.model.requests.at(-1)?.raw).toContain('error TS2304');
});

test('/stay outranks the result, and a quote still gets there', async () => {
  const { world, failBuild } = await start();
  await world.ask('/stay');
  await failBuild();
  const result = await world.phone.sees('Quote this to continue in shop');
  expect(await world.ask('why?')).not.toContain('— shop');
  world.phone.send('fix it', { quote: result });
  await world.phone.sees('— shop');
  expect(await projectOf(world)).toBe('');
});

test('the message that releases a held result is no reply to it', async () => {
  const { world, failBuild } = await start();
  await world.clock.advance(2 * DAY_MS);
  await failBuild();
  world.model.reply('Good morning.');
  world.phone.send('hello');
  await world.phone.sees('exit code 2');
  expect((await world.phone.sees('Good morning.')).text).not.toContain('— shop');
});

test('unasked, only long commands are reported, once opted in and away', async () => {
  const { world, shop, user, watcher } = await start();
  async function run(line: string, ms: number) {
    const command = watcher.started(line, shop);
    await world.clock.advance(ms);
    await watcher.ended(command, 0);
  }
  user.away = true;
  await run('not opted in', 20 * MINUTE_MS);
  world.configure({ 'watch.awaySeconds': 600 });
  await run('short', 0);
  user.away = false;
  await run('at the desk', 20 * MINUTE_MS);
  user.away = true;
  await run('long and away', 20 * MINUTE_MS);
  expect((await world.phone.sees('✅')).text).toContain('long and away');
});

test('a question gets the next message, across a handover, and no model sees it', async () => {
  const { world, question } = await start(2);
  await world.ask('/project');
  const answer = question('1. Postgres\n2. SQLite');
  await world.phone.sees('SQLite');
  await expect(question('And this?')).rejects.toThrow('Another question');
  await world.window.close();
  expect(await world.ask('2')).toContain('Passed on');
  expect(await answer).toBe('2');
  expect(world.model.requests).toEqual([]);
});

test('a question that was cancelled, or whose window is gone, takes no message', async () => {
  const { world, other, question } = await start();
  const cancel = new AbortController();
  const answer = question('Go on?', cancel.signal);
  await world.phone.sees('Go on?');
  await world.ask('/jobs');
  cancel.abort();
  expect(await answer).toBeUndefined();
  await world.phone.sees('no longer waiting');

  await other.api.calls.ask(world.ownerId, 'Still there?');
  await world.phone.sees('Still there?');
  await world.clock.advance(MINUTE_MS);
  world.model.reply('From the model.');
  expect(await world.ask('yes')).toContain('From the model.');
  await world.clock.advance(2 * DAY_MS);
  await expect(question('Anyone?')).rejects.toThrow('until the user writes');
});

async function slowTurn({ model, phone, clock, api }: World, meanwhile: () => Promise<unknown>) {
  const gate = Promise.withResolvers<void>();
  model.reply({ wait: gate.promise, text: 'Slow answer.' });
  phone.send('think hard');
  await model.nextRequest(({ aborted, finishedAt }) => !aborted && finishedAt === undefined);
  await clock.advance(6000);
  await meanwhile();
  gate.resolve();
  await phone.sees('Slow answer.');
  await expect.poll(async () => (await api.state()).runningTurns).toBe(0);
  await clock.advance(6000);
}

test.skipIf(process.platform === 'win32')('sleep is held off for a slow turn only', async () => {
  const inhibitor = standInInhibitor();
  onTestFinished(inhibitor.remove);
  const world = await startWorld({ speed: 1, settings: { 'keepAwake.duringTurns': true } });
  await world.ask('hello');
  await expect.poll(async () => (await world.api.state()).runningTurns).toBe(0);
  await world.clock.advance(6000);
  expect(await world.api.calls.vigil()).toEqual({ holding: false });
  await slowTurn(world, () => expect.poll(inhibitor.events).toEqual(['held']));
  await expect.poll(inhibitor.events).toEqual(['held', 'released']);
});

test.skipIf(process.platform === 'win32')('an inhibitor that refuses is reported once', async () => {
  const inhibitor = standInInhibitor({ refuses: true });
  onTestFinished(inhibitor.remove);
  const world = await startWorld({ speed: 1, settings: { 'keepAwake.duringTurns': true } });
  await slowTurn(world, () =>
    expect.poll(async () => (await world.api.calls.vigil()).failure).toContain('Access denied'),
  );
  await slowTurn(world, async () => expect(await world.api.calls.vigil()).toEqual({ holding: false }));
  expect(inhibitor.events()).toEqual(['refused']);
});
