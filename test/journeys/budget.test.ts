import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../src/base/clock.ts';
import { startWorld } from './world.ts';

const essay = (paragraphs: number) =>
  Array.from({ length: paragraphs }, (_, index) => `第${index}段。${'这是一句很普通的话。'.repeat(10)}`).join('\n\n');

test('a 7,000-character answer arrives whole, in numbered parts, never too fast', async () => {
  const { phone, model, sim } = await startWorld();
  model.reply(essay(66));
  phone.send('write');
  await phone.sees('tokens');
  expect(phone.texts.map((text) => /\((\d)\/(\d)\)/.exec(text)?.[0])).toEqual(
    phone.texts.map((_, index) => `(${index + 1}/${phone.texts.length})`),
  );
  expect(phone.texts.join('').match(/第\d+段/g)).toHaveLength(66);
  expect(Math.max(...phone.texts.map(({ length }) => length))).toBeLessThanOrEqual(1500);
  for (const [index, bubble] of phone.view.slice(2).entries()) {
    expect(bubble.createdAt - phone.view[index]!.createdAt).toBeGreaterThanOrEqual(2 * SECOND_MS);
  }
  expect(sim.refusals).toEqual([]);
});

test('chats that share a bot share its pace', async () => {
  const { phone, sim } = await startWorld({ settings: { allowFrom: ['guest@im.wechat'] } });
  const guest = sim.phone('guest');
  for (const sender of [phone, guest, phone, guest]) sender.send('/help');
  await expect.poll(() => phone.view.length + guest.view.length).toBe(4);
  expect(sim.refusals).toEqual([]);
});

test('a 30,000-character answer arrives as its start and a file', async () => {
  const { phone, model, sim } = await startWorld();
  model.reply(essay(285));
  phone.send('write');
  const file = await phone.sees(({ kind }) => kind === 'file');
  expect(file.bytes?.toString()).toBe(essay(285));
  expect(phone.texts[0]).toContain('第0段');
  expect(phone.view.length).toBeLessThanOrEqual(10);
  expect(sim.refusals).toEqual([]);
});

test('when the file cannot be uploaded, the rest comes as text', async () => {
  const { phone, model, sim } = await startWorld({ speed: 40 });
  sim.faults.decide = (endpoint) => (endpoint === 'upload' ? 'cdn-500' : undefined);
  model.reply(essay(150));
  phone.send('write');
  await phone.sees('/more', { timeoutMs: 15_000 });
  phone.send('/more');
  await phone.sees('第149段');
  expect(phone.texts.join('').match(/第\d+段/g)).toHaveLength(150);
});

test('the count survives a restart: the last slot says so, and /more brings the rest in order', async () => {
  const world = await startWorld({ speed: 20 });
  const { phone, sim, ownerId } = world;
  await world.ask('hello');
  await world.restart();
  for (let index = 1; index <= 12; index++) await world.api.contacts.sendText(ownerId, `note ${index}.`);
  expect((await phone.sees('/more')).text).toContain('note 9.');
  await expect.poll(async () => (await world.api.state()).owner).toMatchObject({ sendsLeft: 0, heldReplies: 3 });
  phone.send('/more');
  await phone.sees('note 12.');
  expect(phone.texts.slice(1).map((text) => /\d+/.exec(text)?.[0])).toEqual(
    Array.from({ length: 12 }, (_, index) => `${index + 1}`),
  );
  expect(sim.refusals).toEqual([]);
});

test('after 24 hours a message is held, and a refused one goes out after the next message', async () => {
  const { sim, clock, api, ask, ownerId } = await startWorld();
  await ask('hello');
  await clock.advance(25 * HOUR_MS);
  await api.contacts.sendText(ownerId, 'good morning');
  await expect.poll(async () => (await api.state()).owner?.heldReplies).toBe(1);
  expect(await ask('/more')).toBe('good morning');
  expect(sim.refusals).toEqual([]);

  Object.assign(sim.faults, { shortWindow: true, refusalBurnsClientId: true });
  await clock.advance(16 * HOUR_MS);
  await api.contacts.sendText(ownerId, 'good night');
  await expect.poll(async () => (await api.state()).owner?.heldReplies).toBe(1);
  expect(await ask('/more')).toBe('good night');
  expect(sim.refusals).toHaveLength(1);
});

test('a send whose reply is lost is retried under its client id and shown once', async () => {
  const { phone, sim, ask, idle } = await startWorld();
  sim.faults.next('sendmessage', 'lost-reply');
  await ask('only once');
  await expect.poll(() => sim.calls('sendmessage').length).toBe(2);
  await idle();
  const [first, retry] = sim.calls('sendmessage').map(({ body }) => body.msg?.client_id);
  expect(retry).toBe(first);
  expect(phone.texts.filter((text) => text.includes('only once'))).toHaveLength(1);
});

test('sends that the service swallows count as unconfirmed, and the desk is warned when that repeats', async () => {
  const { phone, sim, api, window } = await startWorld();
  sim.faults.silentDrop = true;
  phone.send('/status');
  await expect.poll(async () => (await api.state()).owner?.unconfirmedSends).toBe(1);
  expect(window.events.filter(({ type }) => type === 'alert')).toEqual([]);
  phone.send('/status');
  await expect
    .poll(() => window.events)
    .toContainEqual({ type: 'alert', alert: { kind: 'unconfirmed-sends', count: 2 } });
  expect(sim.calls('sendmessage')).toHaveLength(2);
});

test('a slow answer is streamed in whole paragraphs, and none is repeated after a restart', async () => {
  const world = await startWorld();
  const { phone, model } = world;
  model.reply(
    { chunks: ['First part.\n\n', 'Second part.\n\n', 'Thi', new Promise(() => {})] },
    'First part.\n\nSecond part.\n\nThird part.',
  );
  phone.send('think');
  expect((await phone.sees()).text).toMatch(/^First part\./);
  await world.restart();
  await phone.sees('Third part.');
  expect(phone.texts.join('\n').match(/\w+ part/g)).toEqual(['First part', 'Second part', 'Third part']);
});

test('a long turn with 30 tool calls gives sparse signs of life and still delivers its answer', async () => {
  const { phone, model, clock, sim } = await startWorld({ settings: { 'turn.maxMinutes': 120 } });
  model.script = async () => {
    if (model.requests.length > 30) return 'All done.';
    await clock.advance(MINUTE_MS);
    return {
      text: `Step ${model.requests.length}.`,
      toolCalls: [{ name: 'write_file', args: { path: 'n.txt', content: `${model.requests.length}` } }],
    };
  };
  phone.send('work');
  await phone.sees('All done.', { timeoutMs: 25_000 });
  expect(phone.texts[0]).toContain('Still working');
  expect(phone.view.length).toBeLessThanOrEqual(6);
  expect(sim.refusals).toEqual([]);
});

test('files leave the last slot to the answer', async () => {
  const { phone, model, ask } = await startWorld({ speed: 20, projects: { shop: { 'a.txt': 'a' } } });
  await ask('/project shop');
  model.reply(
    { toolCalls: Array.from({ length: 12 }, () => ({ name: 'send_file', args: { path: 'a.txt' } })) },
    'All sent.',
  );
  phone.send('send them');
  await phone.sees(/All sent\.[^]*\/more/, { timeoutMs: 10_000 });
  phone.send('/more');
  await expect.poll(() => phone.view.filter(({ kind }) => kind === 'file').length).toBe(12);
});

test('an answer that another model has to start over says so', async () => {
  const { phone, model } = await startWorld({ settings: { fallbackModels: ['sim/thinking'] } });
  const gate = Promise.withResolvers<void>();
  model.reply({ chunks: ['One way.\n\n', 'And\n', gate.promise], reset: true }, 'Another way.');
  phone.send('think');
  await phone.sees('One way.');
  gate.resolve();
  await phone.sees(/^\(The answer above broke off[^]*Another way\.[^]*sim\/thinking/);
});

test('what was streamed of an answer that then failed is known to the model', async () => {
  const { phone, model, ask } = await startWorld();
  const gate = Promise.withResolvers<void>();
  model.reply({ chunks: ['One way.\n\n', 'And\n', gate.promise], reset: true });
  phone.send('think');
  await phone.sees('One way.');
  gate.resolve();
  await phone.sees(/^The connection to sim\/chat broke/);
  await ask('go on');
  expect(model.requests[1]?.messages.at(-2)).toMatchObject({ role: 'assistant', text: 'One way.' });
});
