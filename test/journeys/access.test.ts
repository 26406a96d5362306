import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('a stranger is recorded and reaches no model, and neither does the owner through a group', async () => {
  const { sim, phone, model, api, window, idle } = await startWorld();
  const stranger = sim.phone('stranger');
  stranger.send('run rm -rf');
  stranger.send('/help');
  phone.send('from a group', { groupId: 'room-1' });
  await idle();
  expect(model.requests).toEqual([]);
  expect(stranger.view).toEqual([]);
  expect((await api.contacts.list()).map(({ role }) => role).sort()).toEqual(['owner', 'stranger', 'stranger']);
  expect(window.events).toContainEqual({ type: 'alert', alert: expect.objectContaining({ kind: 'stranger' }) });
});

test('a guest chats in Daily with few commands and no projects, until blocked', async () => {
  const { sim, model, api, ask, idle, root } = await startWorld({
    projects: { 'secret-shop': { 'README.md': 'orders' } },
  });
  const guest = sim.phone('guest');
  guest.send('let me in');
  await idle();
  await api.contacts.setRole('ilink:guest@im.wechat', 'guest');
  expect(await ask('fix the bug in secret-shop', guest)).not.toContain('Now in');
  expect(JSON.stringify(model.requests[0]?.body).replace('fix the bug in secret-shop', '')).not.toMatch(
    /secret-shop|hand_over/,
  );
  expect(JSON.stringify(model.requests[0]?.body)).not.toContain(root);
  for (const line of ['/projects', '/project 2', '/status', '/history', '/mode full-auto', '/model 2']) {
    expect(await ask(line, guest)).toContain('Only an admin');
  }
  expect(await ask('/help', guest)).not.toContain('/project');
  expect(await ask('/new', guest)).toContain('new session');

  await api.contacts.setRole('ilink:guest@im.wechat', 'blocked');
  guest.send('still here?');
  await idle();
  expect(model.requests).toHaveLength(1);
});

test('a scan by another account waits for the desk, and inherits nothing', async () => {
  const { sim, model, api, ask } = await startWorld();
  await ask('my private plan');
  const other = sim.phone('other');
  await api.account.logIn();
  await other.scan();
  await expect.poll(async () => (await api.state()).account.newcomer).toBe(other.userId);
  expect((await api.state()).owner?.name).not.toBe(other.userId);
  await api.account.settleNewcomer('owner');
  await ask('hello', other);
  expect(JSON.stringify(model.requests.at(-1)?.body)).not.toContain('my private plan');
  expect((await api.contacts.list()).map(({ role }) => role)).toEqual(['owner', 'stranger']);
});

test('with an existing token, whoever sends the code shown at the desk becomes the owner', async () => {
  const { phone, model, api, ask } = await startWorld({ loggedIn: false });
  await expect(api.account.useToken('0a1b2c3d4e5f@im.bot:0000')).rejects.toThrow('does not know this token');
  await api.account.useToken(phone.bind().token);
  phone.send('hello?');
  expect(await ask((await api.state()).account.ownerCode!)).toContain('you are now the owner');
  expect(model.requests).toEqual([]);
  expect(await ask('hello')).toContain('sim/chat');
  expect((await api.state()).account.ownerCode).toBeUndefined();
});

test('a dead token shows at once, and logging out ends the polling', async () => {
  const { phone, sim, api, logIn, ask } = await startWorld();
  phone.unbind();
  await expect.poll(async () => (await api.state()).channels[0]?.status.state).toBe('expired');
  await logIn();
  expect(await ask('back again')).toContain('back again');
  await api.account.logOut();
  await expect.poll(() => sim.openPolls).toBe(0);
  expect((await api.state()).account.loggedIn).toBe(false);
});
