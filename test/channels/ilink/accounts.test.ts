import { expect, test } from 'vitest';
import { IlinkChannel } from '../../../src/channels/ilink/channel.ts';
import { chatting, connected, never, setUp } from './harness.ts';

test('accounts come and go while the channel runs, each with its own chat and cursor', async () => {
  const { sim, phone, channel, sink, secrets, log, start, state, next, send } = await setUp();
  start();
  await expect.poll(state).toBe('logged-out');
  const guest = sim.phone('guest');
  const accounts = [phone.bind(), guest.bind()];
  await Promise.all(accounts.map((account) => channel.addAccount(account)));
  for (const user of [phone, guest]) {
    user.send('hi');
    await next();
    await send({ chatId: user.userId }, `for ${user.userId}`);
    expect(user.texts).toEqual([`for ${user.userId}`]);
  }
  expect(sink.cursors.size).toBe(2);
  expect(JSON.stringify([channel.accounts(), log.lines, sink.messages])).not.toContain(accounts[0]!.token);

  await channel.removeAccount(accounts[1]!.botId);
  expect(channel.accounts()).toEqual([
    { botId: accounts[0]!.botId, userId: phone.userId, status: { state: 'connected' } },
  ]);
  await channel.logOut();
  await expect.poll(() => [state(), sim.openPolls]).toEqual(['logged-out', 0]);
  expect([await secrets.get('login'), sim.overlappingPolls]).toEqual([undefined, []]);
});

test('a new binding of the same user replaces the expired one', async () => {
  const { phone, channel, state, next } = await chatting();
  const renewed = phone.bind();
  await expect.poll(state).toBe('expired');
  await channel.addAccount(renewed);
  phone.send('back');
  expect((await next()).text).toBe('back');
  expect(channel.accounts()).toMatchObject([{ botId: renewed.botId }]);
  expect(state()).toBe('connected');
});

test('reload picks up an account that was stored elsewhere, and leaves open polls alone', async () => {
  const { sim, channel, options, settings } = await connected();
  await new IlinkChannel(options).addAccount(sim.phone('guest').bind());
  await channel.reload();
  await settings.set('language', 'en');
  await expect.poll(() => sim.openPolls).toBe(2);
  expect(sim.calls('getupdates')).toHaveLength(2);
});

test('checking a pasted token swallows no message, and its user can be answered', async () => {
  const { phone, channel, start, next, send, state } = await setUp();
  const { token, botId } = phone.bind();
  phone.send('waiting');
  const check = await channel.verifyToken(`\uFEFF"Bearer ${token.replace(':', '：')}"\r\n`);
  expect(check).toEqual({ outcome: 'valid', credentials: { token, botId } });
  await channel.addAccount({ token, botId });
  start();
  await send(await next(), 'found you');
  expect(phone.texts).toEqual(['found you']);

  const scanned = phone.bind();
  await expect.poll(state).toBe('expired');
  await channel.addAccount(scanned);
  expect(channel.accounts()).toMatchObject([{ botId: scanned.botId }]);
});

test('a wrong token is told from an unreachable service', async () => {
  const { sim, phone, channel } = await setUp();
  for (const token of ['made-up', '', '两 行\n字'])
    expect(await channel.verifyToken(token)).toEqual({ outcome: 'invalid' });
  sim.faults.next('notifystart', '5xx');
  expect(await channel.verifyToken(phone.bind().token)).toEqual({
    outcome: 'unreachable',
    cause: expect.stringContaining('502'),
  });
});

test('an invalid address is reported, nothing is requested, and correcting it is enough', async () => {
  const { sim, phone, channel, settings, sink, http, start, state, send } = await setUp();
  const request = http.request.bind(http);
  const requested: unknown[] = [];
  http.request = (url) => {
    requested.push(url);
    throw new Error('No request was expected');
  };
  await settings.set('ilink.baseUrl', 'http://relay.example');
  await channel.addAccount(phone.bind());
  start();
  const cause = expect.stringContaining('wechat.ilink.baseUrl');
  await expect.poll(() => sink.statuses.at(-1)).toEqual({ state: 'retrying', cause });
  expect(await send({ chatId: phone.userId }, 'hi')).toEqual({ outcome: 'unavailable', cause });
  const login = channel.newLogin();
  await login.run(never);
  expect([login.state, requested]).toEqual([{ step: 'failed', cause }, []]);

  await settings.set('ilink.baseUrl', `${sim.baseUrl}/`);
  http.request = request;
  await expect.poll(state).toBe('connected');
});

test('a damaged login is reported and kept until the user logs out', async () => {
  const { phone, channel, secrets, sink, start, state } = await setUp();
  await secrets.set('login', '[{"token":"secret');
  start();
  await expect.poll(() => sink.statuses).toEqual([{ state: 'retrying', cause: expect.stringContaining('damaged') }]);
  await expect(channel.addAccount(phone.bind())).rejects.toThrow('damaged');
  await channel.logOut();
  expect(state()).toBe('logged-out');
});
