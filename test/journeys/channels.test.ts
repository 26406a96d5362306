import { expect, test } from 'vitest';
import { joinService, SERVICE_IDS, stateOf } from '../simulators/chats/services.ts';
import { startWorld } from './world.ts';

test('only iLink is on at first', async () => {
  const world = await startWorld();
  expect(await Promise.all(SERVICE_IDS.map((id) => stateOf(world, id)))).toEqual(['off', 'off', 'off']);
});

test('four channels answer side by side, and each fails and recovers alone', async () => {
  const world = await startWorld();
  world.model.script = ({ lastUserText }) => `answer ${lastUserText.match(/question-\S+/g)?.at(-1)}`;
  const services = [];
  for (const id of SERVICE_IDS) {
    const sim = await joinService(world, id);
    const alice = sim.member('Alice');
    const chat = sim.direct(alice);
    const [found] = await world.api.channels.searchChats(id, 'Alice');
    await world.api.channels.addChat(id, found!);
    services.push({ id, sim, chat, ask: (text: string) => chat.write(alice, text) });
  }
  for (const failing of services) {
    const { id, sim } = failing;
    sim.down = true;
    if ('cutStreams' in sim) sim.cutStreams();
    if ('cutSockets' in sim) sim.cutSockets();
    await expect.poll(() => stateOf(world, id)).toBe('retrying');
    for (const { ask } of services) ask(`question-${id}`);
    expect(await world.ask(`question-${id}`)).toContain(`answer question-${id}`);
    for (const { chat } of services.filter((each) => each !== failing)) await chat.sees(`answer question-${id}`);
    sim.down = false;
    await failing.chat.sees(`answer question-${id}`);
  }
  expect(services.map(({ chat }) => chat.texts.length)).toEqual([3, 3, 3]);
});

test.each(SERVICE_IDS)('on %s a stranger gets nothing, and the code from the desk makes the owner', async (id) => {
  const world = await startWorld();
  const sim = await joinService(world, id);
  const [me, stranger] = [sim.member('Me'), sim.member('Stranger')];
  const code = await world.api.channels.issueOwnerCode(id);
  sim.direct(stranger).write(stranger, 'hello?');
  sim.direct(me).write(me, code);
  await sim.direct(me).sees();
  world.model.reply('At your service.');
  sim.direct(me).write(me, 'hello');
  await sim.direct(me).sees('At your service.');
  const roles = (await world.api.contacts.list()).filter(({ channel }) => channel === id).map(({ role }) => role);
  expect(roles.toSorted()).toEqual(['owner', 'stranger']);
  expect([sim.direct(stranger).view, world.model.requests.length]).toEqual([[], 1]);
});

test.each(SERVICE_IDS)('on %s a send with an unknown outcome shows as unconfirmed and is not repeated', async (id) => {
  const world = await startWorld();
  const sim = await joinService(world, id);
  const chat = sim.direct(sim.member('Alice'));
  await world.api.channels.addChat(id, { chatId: chat.id, isGroup: false, name: chat.name });
  sim.loseNextReceipt = true;
  await world.api.contacts.sendText(chat.contactId, 'first');
  const contact = async () => (await world.api.contacts.list()).find((each) => each.id === chat.contactId);
  await expect.poll(contact).toMatchObject({ name: 'Alice', unconfirmedSends: 1 });
  await world.restart();
  await world.api.contacts.sendText(chat.contactId, 'second');
  await chat.sees('second');
  expect(chat.texts).toEqual(['first', 'second']);
});

test('a second iLink account joins as a guest, and can be removed alone', async () => {
  const world = await startWorld();
  const { api, sim, model } = world;
  const friend = sim.phone('friend');
  await api.account.logIn();
  await friend.scan();
  await expect.poll(async () => (await api.state()).account.newcomer).toBe(friend.userId);
  await api.account.settleNewcomer('guest');
  await expect.poll(() => sim.openPolls).toBe(2);
  model.reply('For the owner.', 'For the friend.');
  expect(await world.ask('my secret plan')).toContain('For the owner.');
  expect(await world.ask('hello', friend)).toContain('For the friend.');
  expect(model.requests[1]?.raw).not.toContain('my secret plan');

  const accounts = await api.channels.accounts();
  expect(accounts.map(({ role }) => role)).toEqual(['owner', 'guest']);
  await api.channels.removeAccount(accounts[1]!.botId);
  await expect.poll(() => sim.openPolls).toBe(1);
  model.reply('Still here.');
  expect(await world.ask('hello')).toContain('Still here.');
});

test.each(SERVICE_IDS)("on %s a member's @ is answered from that member's memory, and nobody else's", async (id) => {
  const world = await startWorld();
  const sim = await joinService(world, id);
  const [group, alice, bob] = [sim.group('Team'), sim.member('Alice'), sim.member('Bob')];
  await world.api.channels.addChat(id, { chatId: group.id, isGroup: true, name: group.name });
  world.model.script = ({ raw }) => (raw.includes('oolong') ? 'Have some oolong.' : 'I know nothing of you.');
  group.write(alice, '/remember My favourite tea is oolong', { mention: true });
  await group.sees('oolong');
  // Pushes those words out of the recent messages, so that only the memory can bring them back.
  for (let count = 0; count < 40; count++) group.write(bob, `chatter ${count}`);
  group.write(bob, 'Which tea is my favourite?', { mention: true });
  expect((await group.sees()).text).toContain('I know nothing of you.');
  group.write(alice, 'Which tea is my favourite?', { mention: true });
  expect((await group.sees()).text).toContain('Have some oolong.');
});
