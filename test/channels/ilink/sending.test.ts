import { expect, test } from 'vitest';
import { SECOND_MS } from '../../../src/base/clock.ts';
import { chatting, connected, setUp } from './harness.ts';

test('a text arrives with its exact id and the newest context token', async () => {
  const { sim, phone, chat, send } = await chatting();
  expect(await send(chat, '你好')).toEqual({ outcome: 'sent', messageId: (await phone.sees('你好')).id });
  expect(sim.calls('sendmessage')[0]?.body).toMatchObject({ msg: { context_token: `context-${chat.id}` } });
});

test.each([false, true])('the eleventh send is refused (bare refusal: %s)', async (bare) => {
  const { sim, phone, chat, send } = await chatting();
  sim.faults.bareRefusal = bare;
  for (let count = 0; count < 10; count++) await send(chat, `part ${count}`);
  expect(await send(chat, 'one more')).toEqual({ outcome: 'refused' });
  expect(phone.texts).toHaveLength(10);
});

test.each(['silentDrop', 'emptySuccess'] as const)('%s leaves a send unconfirmed', async (fault) => {
  const { sim, chat, send } = await chatting();
  sim.faults[fault] = true;
  expect(await send(chat, 'hello')).toEqual({ outcome: 'unconfirmed' });
});

test.each([
  ['reset', 'unknown'],
  ['lost-reply', 'unknown'],
  ['5xx', 'unknown'],
  ['403', 'unavailable'],
  ['refuse', 'refused'],
] as const)('%s makes a send %s, and a retry shows once', async (mishap, outcome) => {
  const { sim, phone, chat, send } = await chatting();
  sim.faults.next('sendmessage', mishap);
  expect(await send(chat, 'once', 'id-1')).toMatchObject({ outcome });
  expect(await send(chat, 'once', 'id-1')).toMatchObject({ outcome: 'sent' });
  expect(phone.texts).toEqual(['once']);
});

test('a stalled reply leaves the outcome unknown; an unreachable service surely took nothing', async () => {
  const { sim, chat, send, httpClock } = await chatting();
  sim.faults.next('sendmessage', 'stall');
  const outcome = send(chat, 'hello');
  await expect.poll(() => sim.calls('sendmessage').length).toBe(1);
  await httpClock.advance(15 * SECOND_MS);
  expect(await outcome).toEqual({ outcome: 'unknown', cause: expect.stringContaining('timed out') });
  await sim.close();
  await expect.poll(() => send(chat, 'hello')).toMatchObject({ outcome: 'unavailable' });
});

test('what can never go through is rejected, not mistaken for a used-up allowance', async () => {
  const { chat, send } = await chatting();
  expect(await send(chat, '长'.repeat(4000))).toMatchObject({ outcome: 'sent' });
  expect(await send(chat, '长'.repeat(4001))).toMatchObject({ outcome: 'rejected' });
  expect(await send({ ...chat, chatId: 'no address' }, 'hello')).toMatchObject({ outcome: 'rejected' });
});

test('without an account for the chat nothing is sent', async () => {
  for (const { send, sim } of [await setUp(), await connected()]) {
    expect(await send({ chatId: 'stranger@im.wechat' }, 'hello')).toMatchObject({ outcome: 'unavailable' });
    expect(sim.calls('sendmessage')).toEqual([]);
  }
});

test('typing is renewed, cancelled at the end, and needs one ticket for two turns', async () => {
  const { sim, phone, channel, chat, clock } = await chatting();
  for (let turn = 0; turn < 2; turn++) {
    const ended = new AbortController();
    const shown = channel.showTyping(chat, ended.signal);
    await expect.poll(() => phone.typing).toBe(true);
    const calls = sim.calls('sendtyping').length;
    await expect
      .poll(() => clock.advance(5 * SECOND_MS).then(() => sim.calls('sendtyping').length))
      .toBeGreaterThan(calls);
    ended.abort();
    await shown;
    expect(phone.typing).toBe(false);
  }
  expect(sim.calls('getconfig')).toHaveLength(1);
});

test('a hanging ticket neither holds up a send nor shows typing afterwards', async () => {
  const { sim, channel, chat, send, httpClock } = await chatting();
  sim.faults.next('getconfig', 'stall');
  const ended = new AbortController();
  const shown = channel.showTyping(chat, ended.signal);
  expect(await send(chat, 'quick')).toMatchObject({ outcome: 'sent' });
  ended.abort();
  await httpClock.advance(10 * SECOND_MS);
  await shown;
  expect(sim.calls('sendtyping')).toEqual([]);
});
