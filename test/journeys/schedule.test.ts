import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { shortTime } from '../../src/text/local-time.ts';
import { startWorld, type World, type WorldOptions } from './world.ts';

const start = (options: WorldOptions = {}) =>
  startWorld({ ...options, settings: { 'keepAwake.duringTurns': false, ...options.settings } });

/** Has the model call the tool, and returns what the tool answered. */
async function viaTool({ model, phone: owner }: World, args: object, phone = owner) {
  let result = '';
  model.reply({ toolCalls: [{ name: 'schedule', args }] }, ({ toolResults }) => {
    result = toolResults[0]!.text;
    return 'All set.';
  });
  phone.send('please');
  await phone.sees('All set.');
  return result;
}

/** A cron expression for every day, half a day from now. */
const daily = ({ clock }: World) => `0 ${new Date(clock.now() + 12 * HOUR_MS).getHours()} * * *`;
const states = async ({ api }: World) => (await api.schedule.list('en')).map(({ state }) => state);
const count = ({ phone }: World, text: string) => phone.texts.filter((bubble) => bubble.includes(text)).length;

test('a reminder is confirmed with its local time, and comes with no model call', async () => {
  const world = await start();
  const { phone, model, clock } = world;
  const due = shortTime(clock.now() + 3 * HOUR_MS, 0);
  await viaTool(world, { action: 'remind', when: due, text: 'Stretch' });
  expect((await phone.sees('Scheduled: Stretch')).text).toContain(`next ${shortTime(Date.parse(due), clock.now())}`);
  const calls = model.requests.length;
  await clock.advance(Date.parse(due) - clock.now());
  expect((await phone.sees('Reminder')).text).toMatch(new RegExp(`^⏰ Reminder · ${due} \\w+\\n\\nStretch$`));
  expect(model.requests).toHaveLength(calls);
  expect(await world.ask('/jobs')).toContain('There are no jobs');
});

test('a job runs in its project, asks before a command, and leaves the chat where it is', async () => {
  const world = await start({ projects: { shop: {} } });
  const { phone, model, clock, api, ask } = world;
  await ask('/project shop');
  await viaTool(world, { action: 'run', when: '20m', text: 'Tell me the commits' });
  await ask('/home');
  const before = await api.sessions.list({ projectId: world.folders.shop!, limit: 9 });
  model.reply({ toolCalls: [{ name: 'run_command', args: { command: 'echo three' } }] }, 'Three commits.');
  await clock.advance(20 * MINUTE_MS);
  await phone.sees('echo three');
  phone.send('y');
  expect((await phone.sees('Three commits.')).text).toMatch(/^⏰ Tell me the commits[^]*— shop/);
  expect((await api.state()).owner?.projectId).toBe('daily');
  await ask('/project shop');
  const after = await api.sessions.list({ projectId: world.folders.shop!, limit: 9 });
  expect(after).toHaveLength(2);
  expect(after.find(({ current }) => current)?.id).toBe(before[0]!.id);
});

test('runs missed in sleep make one late run, which a handover does not repeat', async () => {
  const world = await start();
  const second = await world.openWindow();
  await viaTool(world, {
    action: 'run',
    when: `${new Date(world.clock.now() + 40 * MINUTE_MS).getMinutes()} * * * *`,
    text: 'Check',
  });
  world.model.reply({ stall: true }, 'All green.');
  await world.clock.advance(5 * HOUR_MS);
  await world.model.nextRequest(({ lastUserText }) => lastUserText.includes('scheduled job'));
  await world.window.close();
  world.window = second;
  expect((await world.phone.sees('All green.')).text).toContain('Late: this was due');
  await world.restart();
  world.phone.send('/jobs');
  await world.phone.sees('1. Check · next');
  expect(count(world, '⏰ Check')).toBe(1);
});

test('with the window closed results are held, shown as held, and collapse to the newest', async () => {
  const world = await start();
  const { phone, model, clock } = world;
  await viaTool(world, { action: 'remind', when: '2d', text: 'Call back' });
  expect((await phone.sees('Scheduled: Call back')).text).toContain('or its result is held');
  await viaTool(world, { action: 'run', when: daily(world), text: 'Report' });
  for (const report of ['Old news.', 'Fresh news.']) {
    model.reply(report);
    await clock.advance(2 * DAY_MS);
    await expect.poll(() => model.pendingSteps).toBe(0);
    await expect.poll(() => states(world)).toEqual(['held', 'held']);
    await expect.poll(async () => (await world.api.state()).runningTurns).toBe(0);
  }
  phone.markRead();
  phone.send('/more');
  await Promise.all([phone.sees('Fresh news.'), phone.sees('Call back')]);
  expect(count(world, 'Old news.')).toBe(0);
  await expect.poll(() => states(world)).toEqual(['scheduled']);
});

test('/jobs takes an action in the words and the order that people use', async () => {
  const world = await start({ settings: { language: 'zh' } });
  const { api, ask, ownerId: contactId } = world;
  await ask('/jobs');
  await api.schedule.add({ contactId, projectId: 'daily', kind: 'reminder', text: '喝水', when: '3h' }, 'zh');
  expect(await ask('/jobs 删除')).toMatch(/^要删除哪一个？\n\n1\. 喝水/);
  expect(await ask('/jobs 1 暂停')).toBe('已暂停 · 喝水');
  expect(await ask('/jobs 取消 喝水')).toBe('已删除 · 喝水');
});

test('/jobs lists, pauses, resumes and deletes', async () => {
  const world = await start();
  const { ask, clock } = world;
  await viaTool(world, { action: 'remind', when: daily(world), text: 'Water the plants' });
  expect(await ask('/jobs')).toMatch(/1\. Water the plants · next [\d -]*\d\d:00 /);
  expect(await ask('1')).toMatch(/1\. Pause\n2\. Delete/);
  expect(await ask('1')).toBe('Paused · Water the plants');
  await clock.advance(20 * HOUR_MS);
  expect(await ask('／定时 恢复１')).toMatch(/^Resumed · Water the plants · next/);
  expect(await ask('/jobs delete 7')).toContain('not sure which job');
  expect(await ask('/jobs delete plants')).toBe('Deleted · Water the plants');
  expect(await states(world)).toEqual([]);
  expect(count(world, 'Reminder')).toBe(0);
});

test('wechat.jobs applies live, and one bad entry stops no other', async () => {
  const world = await start({ projects: { shop: {} } });
  const { ask, configure, phone } = world;
  const cron = daily(world);
  await ask('/jobs');
  configure({
    jobs: [
      { cron, prompt: 'Review', project: 'Shop' },
      { cron: 'at nine', reminder: 'Broken' },
      { cron, prompt: 'Lost', project: 'attic' },
    ],
  });
  await expect.poll(() => states(world)).toEqual(['scheduled', 'cannot-run', 'cannot-run']);
  expect(await ask('/jobs')).toContain('Broken · That time cannot be read');
  expect(await ask('/jobs delete 1')).toContain('comes from the setting');
  await world.clock.advance(13 * HOUR_MS);
  expect((await phone.sees('⏰ Review')).text).toContain('— shop');
  await phone.sees('no open project is called "attic"');

  await ask('/jobs pause 1');
  configure({ jobs: [{ cron }] });
  expect(await ask('/jobs')).toContain('Review · paused');
  configure({ jobs: [] });
  await expect.poll(() => states(world)).toEqual([]);
});

test("a guest's jobs are few, confined and apart, and stop once the guest is blocked", async () => {
  const world = await start({ projects: { shop: { 'plan.txt': 'secret plan' } } });
  const { model, clock, sim, api } = world;
  const guest = sim.phone('guest@im.wechat');
  world.configure({ allowFrom: [guest.userId] });
  await viaTool(world, { action: 'remind', when: '9d', text: 'Private' });
  const [owners] = await api.schedule.list('en');
  expect(await viaTool(world, { action: 'delete', id: owners!.id }, guest)).toMatch(
    /this chat's jobs\.\nThis chat has no jobs/,
  );
  expect(await viaTool(world, { action: 'run', when: '*/10 * * * *', text: 'Spin' }, guest)).toContain('60 minutes');
  await viaTool(world, { action: 'run', when: '20m', text: 'Peek' }, guest);

  const peek = { name: 'read_file', args: { path: `${world.folders.shop}/plan.txt` } };
  const breed = { name: 'schedule', args: { action: 'run', when: '1s', text: 'Again' } };
  model.reply({ toolCalls: [peek, breed] }, ({ toolResults }) => toolResults.map(({ text }) => text).join(' '));
  await clock.advance(20 * MINUTE_MS);
  expect((await guest.sees('⏰ Peek')).text).toMatch(/its own folder.*A job cannot make jobs/);
  await expect.poll(() => states(world)).toHaveLength(1);

  const draft = {
    contactId: `ilink:${guest.userId}`,
    projectId: 'daily',
    kind: 'reminder',
    text: 'Ping',
    when: '1h',
  } as const;
  await expect(api.schedule.add({ ...draft, kind: 'prompt', projectId: world.folders.shop! }, 'en')).rejects.toThrow(
    'not allowed',
  );
  for (let made = 0; made < 5; made++) await api.schedule.add(draft, 'en');
  await expect(api.schedule.add(draft, 'en')).rejects.toThrow('at most 5 jobs');
  world.configure({ denyFrom: [guest.userId] });
  await clock.advance(2 * HOUR_MS);
  await expect.poll(() => states(world)).toHaveLength(1);
  expect(guest.texts.join()).not.toContain('Ping');
});

test('the tool stays within its share of a request', async () => {
  const { ask, model } = await start();
  await ask('你好');
  const tools = model.requests[0]!.body.tools as { function: { name: string } }[];
  const bytes = Buffer.byteLength(JSON.stringify(tools.find((tool) => tool.function.name === 'schedule')));
  expect(bytes).toBeLessThan(700);
});
