import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../src/base/clock.ts';
import { selectedText } from '../../../src/channels/quote.ts';
import { chatting, connected, setUp } from './harness.ts';

test('a backlog arrives in order, with exact ids, and the next poll carries its cursor', async () => {
  const { sim, phone, channel, sink, start } = await setUp();
  const account = phone.bind();
  const sent = ['一', '"message_id":7500000000000000123', '三'].map((text) => phone.send(text));
  await channel.addAccount(account);
  start();
  await expect.poll(() => sim.calls('getupdates').length).toBe(2);
  expect(sink.messages).toMatchObject(
    sent.map(({ id, text, createdAt }) => ({ id, text, createdAt, chatId: phone.userId, isGroup: false })),
  );
  expect(sim.calls('getupdates')[1]?.body).toMatchObject({ get_updates_buf: sink.cursor(`ilink:${account.botId}`) });
});

test('groups, strangers, unknown items and messages without an id keep their marks', async () => {
  const { sim, phone, next } = await connected();
  phone.send('all', { groupId: 'room-1' });
  expect(await next()).toMatchObject({ chatId: 'room-1', isGroup: true, sender: { id: phone.userId } });
  sim.phone('mallory').send('hello');
  expect(await next()).toMatchObject({ chatId: 'mallory@im.wechat', sender: { id: 'mallory@im.wechat' } });
  phone.sendItem();
  expect(await next()).toMatchObject({ text: '', unreadable: true });
  const { id, createdAt } = phone.send('twice', { duplicate: 'no-id', contextToken: false });
  expect([await next(), await next()]).toMatchObject([
    { id, replyContext: undefined },
    { id: undefined, createdAt },
  ]);
});

test('a voice message is its transcript, or else an attachment', async () => {
  const { phone, next } = await connected();
  phone.sendVoice(Buffer.from('silk'), { transcript: '跑一下测试' });
  expect(await next()).toMatchObject({ text: '跑一下测试', attachments: [] });
  phone.sendVoice(Buffer.from('silk'));
  expect(await next()).toMatchObject({ text: '', attachments: [{ kind: 'voice' }] });
});

test('quotes arrive in all four forms, apart from the words of the user', async () => {
  const { phone, next } = await connected();
  const quote = phone.send('/stop now');
  await next();
  const expected = {
    id: { messageId: quote.id, text: undefined },
    inline: { text: '/stop now' },
    'type-8': { messageId: undefined, text: undefined },
    'svr-id': { messageId: quote.id },
  };
  for (const quoteForm of ['id', 'inline', 'type-8', 'svr-id'] as const) {
    phone.send('why?', { quote, quoteForm });
    expect(await next()).toMatchObject({ text: 'why?', quote: expected[quoteForm] });
  }
});

test.each(['from-top', 'after-start'] as const)('finds a selection counted %s', async (selectionCounted) => {
  const { phone, next } = await connected();
  const quote = phone.send('先测试。再构建。再测试😀。然后发布。');
  await next();
  phone.send('this', { quote, selection: '再测试😀。', selectionCounted });
  const { selection } = (await next()).quote!;
  expect(selectedText(quote.text, selection)).toBe('再测试😀。');
  expect(selectedText('再改过。的。文字。了。再见。', selection)).toBe('再改过。的。文字。了。再见。');
});

test('a batch that cannot be saved is offered again, before any further poll', async () => {
  const { sim, phone, sink, next } = await connected();
  sink.failures = 2;
  phone.send('keep me');
  await expect
    .poll(() => sink.statuses.at(-1))
    .toEqual({ state: 'retrying', cause: expect.stringContaining('disk is full') });
  expect(sim.openPolls).toBe(0);
  expect((await next()).text).toBe('keep me');
  expect(sink.messages).toHaveLength(1);
});

test.each(['reset', '403', '5xx', 'refuse'] as const)('polling outlasts %s', async (mishap) => {
  const { sim, phone, sink, next, state } = await connected();
  sim.faults.next('getupdates', mishap);
  sim.endPolls();
  await expect.poll(() => sink.statuses.map((status) => status.state)).toContain('retrying');
  phone.send('still there?');
  expect((await next()).text).toBe('still there?');
  await expect.poll(state).toBe('connected');
});

test('pauses grow during an outage, and the recovery shows without waiting for a message', async () => {
  const { sim, state, stop, clock } = await connected({ speed: 20 });
  const times: number[] = [];
  sim.on('request', ({ endpoint }) => endpoint === 'getupdates' && times.push(clock.now()));
  sim.faults.next('getupdates', '5xx', 5);
  sim.endPolls();
  await expect.poll(() => [times.length, state()]).toEqual([6, 'connected']);
  expect(times[5]! - times[4]!).toBeGreaterThanOrEqual(8 * SECOND_MS);
  await stop();
  expect(clock.pendingTimers).toBe(0);
});

async function stalled() {
  const world = await connected();
  world.sim.faults.next('getupdates', 'stall');
  world.sim.endPolls();
  await expect.poll(() => world.sim.calls('getupdates').at(-1)?.mishap).toBe('stall');
  world.phone.send('behind the stall');
  return world;
}

test('a poll whose body stalls times out', async () => {
  const { httpClock, next } = await stalled();
  await httpClock.advance(45 * SECOND_MS);
  expect((await next()).text).toBe('behind the stall');
});

test('the watchdog ends a poll that no timeout ends', async () => {
  const { clock, next, sink } = await stalled();
  for (let step = 0; step < 9; step++) await clock.advance(10 * SECOND_MS);
  expect((await next()).text).toBe('behind the stall');
  expect(sink.statuses).toContainEqual({ state: 'retrying', cause: expect.stringContaining('stopped answering') });
});

test('polling restarts after the computer wakes, without an alarm', async () => {
  const { clock, next, sink } = await stalled();
  await clock.advance(8 * HOUR_MS);
  expect((await next()).text).toBe('behind the stall');
  expect(sink.statuses.map(({ state }) => state)).toEqual(['connecting', 'connected']);
});

test.each([
  ['times out', ({ httpClock }: Awaited<ReturnType<typeof connected>>) => void httpClock.advance(MINUTE_MS)],
  [
    'is given up after a sleep',
    ({ clock }: Awaited<ReturnType<typeof connected>>) => [HOUR_MS, 2000].forEach((ms) => void clock.advance(ms)),
  ],
])('a reply that is already in the socket is read before its poll %s', async (_, leap) => {
  const world = await connected();
  // A window that was frozen runs its overdue timers before it looks at any socket.
  world.sim.once('reply', () => process.nextTick(() => process.nextTick(leap, world)));
  setImmediate(() => world.phone.send('while frozen'));
  expect((await world.next()).text).toBe('while frozen');
});

test.each([false, true])('a dead token shows at once and is retried slowly (in ret: %s)', async (asRet) => {
  const { sim, phone, clock, state, send, chat } = await chatting();
  await expect.poll(() => sim.openPolls).toBe(1);
  sim.faults.deadTokenAsRet = asRet;
  phone.unbind();
  await expect.poll(state).toBe('expired');
  const polls = sim.calls('getupdates').length;
  await clock.advance(5 * MINUTE_MS);
  expect(await send(chat, 'anyone?')).toMatchObject({ outcome: 'unavailable' });
  await clock.advance(5 * MINUTE_MS);
  await expect.poll(() => sim.calls('getupdates').length).toBe(polls + 1);
  expect(state()).toBe('expired');
});

test('a reply that has arrived, but was not read when the channel stops, is kept', async () => {
  const { phone, sink, stop } = await connected();
  phone.send('last words');

  await stop();
  expect(sink.messages).toMatchObject([{ text: 'last words' }]);
});

test('a network fault does not hide that the token is dead', async () => {
  const { sim, phone, clock, sink, state } = await connected();
  phone.unbind();
  await expect.poll(state).toBe('expired');
  sim.faults.next('getupdates', '5xx');
  await expect.poll(() => clock.advance(10 * MINUTE_MS).then(() => sim.calls('getupdates').length)).toBeGreaterThan(2);
  expect(sink.statuses.map((status) => status.state)).toEqual(['connecting', 'connected', 'expired']);
});

test('a hanging notifystart does not hold up the first poll, and stopping is announced', async () => {
  const { sim, phone, channel, start, stop, next, state } = await setUp();
  sim.faults.next('notifystart', 'stall');
  await channel.addAccount(phone.bind());
  phone.send('first');
  start();
  expect((await next()).text).toBe('first');
  await stop();
  expect([state(), sim.calls('notifystop').length]).toEqual(['off', 1]);
});
