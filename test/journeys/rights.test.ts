import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { joinService } from '../simulators/chats/services.ts';
import { startWorld } from './world.ts';

const call = (name: string, args: object) => ({ toolCalls: [{ name, args }] });

test("a group member cannot change another's job, by command or through the model, but its maker and an admin can", async () => {
  const world = await startWorld();
  const { model, configure } = world;
  const service = await joinService(world, 'dsh');
  const [maker, other, admin] = [service.member('Maker'), service.member('Other'), service.member('Admin')];
  const group = service.group('Team', [maker, other, admin]);
  configure({ allowFrom: [group.entry], admins: [admin.id], 'groups.repliesPerMinute': 30 });
  const says = async (who: typeof maker, text: string, answer: string) => {
    group.write(who, text, { mention: true });
    await group.sees(answer);
  };
  model.reply(call('schedule', { action: 'remind', when: '3h', text: 'stand-up' }), 'Noted.');
  await says(maker, 'remind us of the stand-up', 'Noted.');
  const [{ id } = { id: '' }] = await world.api.schedule.list('en');

  await says(other, '/jobs delete 1', 'Someone else made this job');
  await says(other, '/jobs pause 1', 'Someone else made this job');
  model.reply(call('schedule', { action: 'delete', id }), 'I may not.');
  await says(other, 'delete that job', 'I may not.');
  expect(model.requests.at(-1)?.raw).toContain('Someone else made this job');

  await says(maker, '/jobs pause 1', 'Paused');
  await says(admin, '/jobs delete 1', 'Deleted');
});

async function withAdmin() {
  const world = await startWorld({ settings: { admins: ['friend@im.wechat'] } });
  const friend = world.sim.phone('friend');
  const plan = join(world.root, 'plan.txt');
  writeFileSync(plan, 'the secret plan');
  world.model.reply(call('read_file', { path: plan }), 'I have read it.');
  await world.ask('read the plan', friend);
  friend.send('yes');
  const answer = await friend.sees('I have read it.');
  expect(world.model.requests.at(-1)?.raw).toContain('the secret plan');
  return Object.assign(world, { friend, answer });
}

test('an admin who is made a guest goes on in a new session, and a quote does not lead back', async () => {
  const { api, ask, model, friend, answer } = await withAdmin();
  await api.contacts.setRole('ilink:friend@im.wechat', 'guest');
  await ask('what did it say?', friend);
  expect(model.requests.at(-1)?.raw).not.toContain('the secret plan');
  friend.send('say more', { quote: answer });
  await friend.sees('say more');
  expect(model.requests.at(-1)?.raw).not.toContain('the secret plan');
  expect(model.requests.at(-1)?.raw).toContain('what did it say?');
});

test('so does one who was made a guest while no window was open, and only once', async () => {
  const world = await withAdmin();
  const { ask, model, friend, configure } = world;
  await world.restart(() => configure({ admins: [], allowFrom: ['friend@im.wechat'] }));
  await ask('what did it say?', friend);
  await world.restart();
  await ask('and then?', friend);
  expect(model.requests.at(-1)?.raw).not.toContain('the secret plan');
  expect(model.requests.at(-1)?.raw).toContain('what did it say?');
});

test('a slip in the list of admins costs them no session', async () => {
  const { ask, model, friend, configure } = await withAdmin();
  configure({ admins: ['friend@im.wechat', ''] });
  configure({ admins: ['friend@im.wechat'] });
  await ask('what did it say?', friend);
  expect(model.requests.at(-1)?.raw).toContain('the secret plan');
});

test('but an admin whom the slip leaves a guest starts afresh', async () => {
  const { ask, model, friend, configure } = await withAdmin();
  configure({ admins: [''], allowFrom: ['friend@im.wechat'] });
  await ask('and now?', friend);
  expect(model.requests.at(-1)?.lastUserText).toContain('and now?');
  expect(model.requests.at(-1)?.raw).not.toContain('the secret plan');
});

async function withPrompt() {
  const world = await startWorld();
  world.model.reply(call('run_command', { command: 'node --version' }));
  const code = /#(\d{3})/.exec(await world.ask('go'))![1];
  return Object.assign(world, { code, notOpen: `Prompt ${code} is no longer open, so your reply approved nothing.` });
}

test('after a restart, a yes to the old prompt approves nothing and does not reach the model', async () => {
  const world = await withPrompt();
  const { ask, phone, model, code, notOpen } = world;
  let fresh = code;
  // One time in 900 the new prompt draws the old number.
  while (fresh === code) {
    await ask('/status');
    await world.restart();
    fresh = /#(\d{3})/.exec((await phone.sees('Approval needed')).text)![1];
  }
  expect(await ask(`yes ${code}`)).toContain(notOpen);
  model.reply('Skipped.');
  expect(await ask(`no ${fresh}`)).toContain('Skipped.');
  await world.restart();
  expect(await ask(`yes ${code}`)).toBe(notOpen);
  expect(model.requests.map(({ raw }) => raw).join()).not.toContain(`yes ${code}`);
});

test('a bare yes to a stopped prompt is explained, but a yes to the agent reaches it', async () => {
  const { ask, model, notOpen } = await withPrompt();
  await ask('/stop');
  expect(await ask('yes')).toBe(notOpen);
  await ask('something else');
  for (const text of ['yes', 'ok 42']) {
    await ask(text);
    expect(model.requests.at(-1)?.lastUserText).toContain(text);
  }
});

test('making an admin does not write over a list that has a slip', async () => {
  const { api, window, configure } = await withAdmin();
  configure({ admins: ['friend@im.wechat', 'other@im.wechat', ''] });
  await expect(api.contacts.setRole('ilink:friend@im.wechat', 'admin')).rejects.toThrow('wechat.admins, which has a');
  expect(window.settings.problemOf('admins')).toBeDefined();
});
