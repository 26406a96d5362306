import { encode } from 'silk-wasm';
import { expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { dayOf } from '../../src/memory/dates.ts';
import { startMemoryWorld } from './memory-support.ts';

test('what the user says is extracted with its date, and comes back beside a message about it', async () => {
  const { finds, holds, sent, clock, model, memoryCalls } = await startMemoryWorld();
  const tomorrow = dayOf(clock.now() + DAY_MS);
  finds({ text: '明天体检', kind: 'event', importance: 0.5, tags: ['医院'] });
  await sent('明天体检，得空腹');
  await holds(`${tomorrow} 体检`);
  expect(memoryCalls()[0]!.raw).not.toContain('Fine.');
  expect(await sent('体检是哪天？')).toContain(`[${tomorrow}] ${tomorrow} 体检`);
  expect(await sent('谢谢')).not.toContain('Memories');
  expect(model.requests.at(-1)!.system).toBe(model.requests[0]!.system);
});

test('what a model heard in a voice message is extracted', async () => {
  const { phone, model, memoryCalls } = await startMemoryWorld({
    settings: { transcriptionModel: 'sim/transcription' },
  });
  model.media.transcript = '我对芒果过敏';
  phone.sendVoice((await encode(Buffer.alloc(24_000), 24_000)).data);
  await expect.poll(() => memoryCalls()[0]?.lastUserText).toContain('我对芒果过敏');
});

test("what is typed at the desk is extracted in the owner's chat, and in no other", async () => {
  const { api, ask, sim, memoryCalls, ownerId, model } = await startMemoryWorld();
  const guest = sim.phone('guest');
  const guestId = `ilink:${guest.userId}`;
  guest.send('hi');
  await expect.poll(async () => (await api.contacts.list()).map(({ id }) => id)).toContain(guestId);
  await api.contacts.setRole(guestId, 'guest');
  await ask('hi', guest);
  await ask('hi');
  const sessions = await api.sessions.list({ projectId: 'daily', limit: 9 });
  const type = (contactId: string, text: string) =>
    api.console.ask(sessions.find((session) => session.contactId === contactId)!.id, text);
  await type(guestId, 'I earn plenty');
  await expect.poll(() => model.requests.at(-1)?.lastUserText).toContain('I earn plenty');
  await expect.poll(async () => (await api.state()).runningTurns).toBe(0);
  await type(ownerId, 'I moved to Leeds');
  await expect
    .poll(() => memoryCalls().map(({ lastUserText }) => lastUserText))
    .toEqual([expect.stringContaining('Leeds')]);
});

test('/memory gives a date once', async () => {
  const { ask, clock } = await startMemoryWorld();
  await ask('/remember 明天体检');
  expect(await ask('/memory')).toBe(`Memories (1):\n\n- ${dayOf(clock.now() + DAY_MS)} 体检`);
});

test('small talk costs no call, and no secret is sent on or stored', async () => {
  const { ask, finds, holds, memoryCalls } = await startMemoryWorld();
  await ask('你好');
  await ask('好的，谢谢');
  finds({ text: 'The wifi password is hunter22' }, { text: 'Lives in Leeds' });
  await ask('I live in Leeds and my wifi password is hunter22');
  await holds('Lives in Leeds');
  expect(memoryCalls()).toHaveLength(1);
  expect(memoryCalls()[0]!.raw).not.toContain('hunter22');
  expect(await ask('/remember my password is hunter22')).toContain('did not store');
});

test('a restated fact merges, a changed one replaces, and a similar one stands alone', async () => {
  const { ask, finds, holds, texts, stored } = await startMemoryWorld();
  await ask('/remember 对芒果过敏');
  await ask('/remember 我对芒果过敏！');
  const [mango] = await stored();
  finds({ text: '对花生过敏' });
  await ask('我对花生也过敏');
  await holds('对芒果过敏', '对花生过敏');
  finds({ text: '对芒果不过敏', replaces: `#${mango!.id}` });
  await ask('查过了，我对芒果不过敏');
  await holds('对芒果不过敏', '对花生过敏');
  expect(await texts(true)).toEqual(['对芒果过敏']);
});

test('an extraction that a restart cut off, or that failed, is done later', async () => {
  const world = await startMemoryWorld();
  world.replies.push({ stall: true }, 'I cannot do JSON');
  await world.ask('I moved to Leeds');
  await expect.poll(() => world.memoryCalls()).toHaveLength(1);
  await world.restart();
  await expect.poll(() => world.log.lines.join()).toContain('will be tried again');
  world.finds({ text: 'Lives in Leeds' });
  await world.clock.advance(2 * MINUTE_MS);
  await world.holds('Lives in Leeds');
});

test('a trivial memory fades in days, a recalled one outlasts its twin, and an allergy survives a year', async () => {
  const { api, own, sent, live, holds, stored, clock } = await startMemoryWorld();
  await api.memory.add(own, { text: '午饭吃了面条', importance: 0.1 });
  await api.memory.add(own, { text: '养了一只乌龟', importance: 0.4 });
  await api.memory.add(own, { text: '买了一辆单车', importance: 0.4 });
  await api.memory.add(own, { text: '对芒果过敏', importance: 0.95 });
  await api.memory.add(own, { text: '要去参加婚礼', importance: 0.1, occurredAt: clock.now() + 60 * DAY_MS });
  await live(4);
  await holds('养了一只乌龟', '买了一辆单车', '对芒果过敏', '要去参加婚礼');
  await api.memory.search({ contactId: own.contactId, text: '单车' });
  expect(await sent('乌龟多久喂一次？')).toContain('养了一只乌龟');
  await live(8);
  await holds('养了一只乌龟', '对芒果过敏', '要去参加婚礼');
  await live(353);
  await holds('对芒果过敏');

  const noodles = (await stored(true)).find(({ text }) => text === '午饭吃了面条')!;
  await api.memory.restore(noodles.id);
  expect(await stored()).toContainEqual(expect.objectContaining({ id: noodles.id, scopeId: noodles.scopeId }));
});

test('half a year with the editor closed counts as three days', async () => {
  const world = await startMemoryWorld();
  await world.api.memory.add(world.own, { text: 'Had noodles', importance: 0.1 });
  await world.api.memory.add(world.own, { text: 'Owns a tortoise', importance: 0.5 });
  await world.restart(() => world.clock.advance(180 * DAY_MS));
  await world.holds('Owns a tortoise');
  await world.live(14);
  await world.holds();
  expect(await world.texts(true)).toEqual(['Had noodles', 'Owns a tortoise']);
});

test('a guest has a memory of their own, and cannot reach the owner’s even by number', async () => {
  const { sim, api, own, ask, sent, clock } = await startMemoryWorld({ settings: { allowFrom: ['guest@im.wechat'] } });
  const guest = sim.phone('guest');
  const { id } = await api.memory.add(own, { text: 'I am allergic to mango', importance: 0.95 });
  expect(await ask('/remember I grow mango trees', guest)).toContain('Remembered');
  expect(await sent('tell me about mango', guest)).not.toContain('allergic');
  expect(await ask('/memory', guest)).not.toContain('allergic');
  expect(await ask(`/forget #${id}`, guest)).toContain('No memory');
  await clock.advance(MINUTE_MS);
  const forOwner = await sent('tell me about mango');
  expect([forOwner.includes('allergic'), forOwner.includes('trees')]).toEqual([true, false]);
});

test('in a group each speaker recalls their own memories and the chat’s', async () => {
  const { api } = await startMemoryWorld();
  const contactId = 'ilink:group:club';
  await api.memory.add({ contactId, kind: 'speaker', key: 'ann' }, { text: 'Ann plays chess', pinned: true });
  await api.memory.add({ contactId, kind: 'chat', key: '' }, { text: 'The club plays chess' });
  const recalled = async (speakerId: string) =>
    (await api.memory.search({ contactId, speakerId, text: 'chess' })).map(({ text }) => text);
  expect(await recalled('ann')).toEqual(['Ann plays chess', 'The club plays chess']);
  expect(await recalled('bob')).toEqual(['The club plays chess']);
});

test('the tools keep a project’s memories in that project', async () => {
  const { model, ask, sent } = await startMemoryWorld({
    projects: { shop: {} },
    settings: { 'memory.extract': false },
  });
  const result = async (name: string, args: object) => {
    model.reply({ toolCalls: [{ name, args }] });
    await ask('go on');
    return model.requests.at(-1)!.toolResults[0]!.text;
  };
  await ask('/project shop');
  await result('remember', { text: 'Releases are cut on Fridays', scope: 'project' });
  expect(await result('recall', { query: 'releases' })).toContain('Fridays');
  await ask('/project 1');
  expect(await sent('when are releases cut?')).not.toContain('Fridays');
  expect(await result('list_memories', {})).toBe('No memories.');
  await ask('/project shop');
  expect(await result('forget', { text: 'releases are cut' })).toContain('Forgotten');
});

test('/forget asks when the words name no one memory', async () => {
  const { ask, holds } = await startMemoryWorld();
  await ask('/remember 对芒果过敏');
  expect(await ask('/forget 对花生过敏')).toContain('Which one');
  await holds('对芒果过敏');
  expect(await ask('1')).toContain('Forgotten: 对芒果过敏');
  expect(await ask('/memory')).toContain('No memories yet');
});

test('the tenth memory brings a profile, which goes when one is taken back', async () => {
  const { api, own, replies, sent, ask, configure } = await startMemoryWorld();
  replies.push('Collects stamps.');
  for (let number = 1; number <= 10; number++) await api.memory.add(own, { text: `Owns stamp ${number}` });
  await expect.poll(async () => (await api.memory.scopes())[0]?.profile).toBe('Collects stamps.');
  expect(await sent('hello')).toContain('Collects stamps.');
  configure({ 'memory.extract': false });
  await ask('/forget Owns stamp 3');
  expect(await sent('hello')).not.toContain('Collects stamps.');
});

test('over the cap, a failed fold loses nothing and a good one archives what it summarizes', async () => {
  const { api, own, replies, log, texts } = await startMemoryWorld({ settings: { 'memory.maxPerScope': 10 } });
  const chat = { ...own, kind: 'chat', key: '' } as const;
  replies.push('');
  for (let number = 1; number <= 11; number++) await api.memory.add(chat, { text: `Walk ${number}`, importance: 0.3 });
  await expect.poll(() => log.lines.join()).toContain('folding failed');
  expect(await texts()).toHaveLength(11);
  replies.push('Went on four walks');
  await api.memory.add(chat, { text: 'Walk 12', importance: 0.3 });
  await expect.poll(() => texts(true)).toEqual(['Walk 1', 'Walk 2', 'Walk 3', 'Walk 4']);
  expect(await texts()).toContain('Went on four walks');
});

test('with embeddings, a message finds a memory that shares no word with it', async () => {
  const { api, own, model, sent } = await startMemoryWorld({ settings: { embeddingModel: 'sim/embedding' } });
  model.media.embed = (text) => (/Volvo|automobile/.test(text) ? [1, 0.1] : [0, 1]);
  await api.memory.add(own, { text: 'Drives a Volvo' });
  await expect.poll(() => api.memory.search({ contactId: own.contactId, text: 'automobile' })).toHaveLength(1);
  expect(await sent('which automobile?')).toContain('Volvo');
  expect(await sent('which planet?')).not.toContain('Volvo');
});

test('switched off, memory adds no tool and no context', async () => {
  const { ask, sent, model, configure } = await startMemoryWorld();
  await ask('/remember I am allergic to mango');
  configure({ 'memory.enabled': false });
  expect(await sent('is mango safe?')).not.toContain('allergic');
  expect(model.requests[0]!.toolNames).not.toContain('recall');
  expect(await ask('/memory')).toContain('Memory is off');
});
