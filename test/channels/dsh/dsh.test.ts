import { expect, onTestFinished, test } from 'vitest';
import { serveLoopback } from '../../simulators/loopback.ts';
import { connected, PNG, setUp } from '../harness.ts';

test.each([true, false])('catches up after a lost socket and an expired token (history: %s)', async (hasHistory) => {
  const rig = await setUp('dsh');
  const group = rig.sim.group('Team');
  if (hasHistory) group.write(rig.alice, 'history');
  await rig.connect();
  rig.sim.cutSockets();
  rig.sim.expireTokens();
  group.write(rig.alice, 'one');
  rig.sim.direct(rig.alice).write(rig.alice, 'two');
  await expect.poll(rig.texts).toEqual(['one', 'two']);
  expect(rig.sim.calls).not.toContain('GET /api/v1/chat/messages/poll');
});

test('polls while sockets are refused, and returns to the socket without loss or repeat', async () => {
  const rig = await setUp('dsh');
  const [bad, group] = [rig.sim.group('Bad'), rig.sim.group('Team')];
  group.write(rig.alice, 'history');
  rig.sim.refusesSockets = true;
  await rig.connect();
  rig.sim.broken.add(bad);
  bad.write(rig.alice, 'held');
  group.write(rig.alice, 'polled');
  expect((await rig.next()).text).toBe('polled');
  rig.sim.refusesSockets = false;
  await rig.clock.advance(600_000);
  await expect.poll(() => rig.sim.openSockets).toBe(1);
  group.write(rig.alice, 'pushed');
  await expect.poll(rig.texts).toEqual(['polled', 'held', 'pushed']);
});

test('with the socket switched off it finds new conversations, and logs in again when it must', async () => {
  const rig = await connected('dsh', { 'channels.dsh.webSocket': false });
  const chat = rig.sim.direct(rig.alice);
  chat.write(rig.alice, 'one');
  await rig.next();
  rig.sim.expireTokens();
  expect((await rig.send(chat.id, 'reply')).outcome).toBe('sent');
  rig.sim.expireTokens();
  chat.write(rig.alice, 'two');
  expect((await rig.next()).text).toBe('two');
  expect([chat.texts, rig.sim.openSockets]).toEqual([['reply'], 0]);
});

test('keeps a socket that answers pings, sends heartbeats, and gives up one that does not answer', async () => {
  const rig = await connected('dsh');
  const group = rig.sim.group('Team');
  const states = () => rig.sink.statuses.map(({ state }) => state);
  for (let period = 0; period < 5; period++) {
    await rig.clock.advance(30_000);
    await rig.send(group.id, 'a round trip, to let the pong in');
  }
  expect(states()).toEqual(['connecting', 'connected']);
  expect(rig.sim.calls).toContain('POST /api/v1/chat/auth/heartbeat');
  rig.sim.answersPings = false;
  await expect.poll(() => rig.clock.advance(30_000).then(states)).toContain('retrying');
});

test('dates a message that waited out a disconnect before the prompt that followed it', async () => {
  const rig = await connected('dsh');
  const chat = rig.sim.direct(rig.alice);
  chat.write(rig.alice, 'hi');
  await rig.next();
  await rig.clock.advance(5000);
  rig.sim.refusesSockets = true;
  rig.sim.cutSockets();
  chat.write(rig.alice, 'early yes');
  await rig.send(chat.id, 'May I?');
  const promptedAt = rig.clock.now();
  chat.write(rig.alice, 'real yes');
  rig.sim.refusesSockets = false;
  expect((await rig.next()).createdAt).toBeLessThan(promptedAt);
  expect((await rig.next()).createdAt).toBeGreaterThanOrEqual(promptedAt);
});

test('tells bots from people, skips notices, and mentions by id', async () => {
  const rig = await connected('dsh');
  const group = rig.sim.group('Team');
  group.post(rig.alice, { kind: 'system', text: 'Alice joined' });
  group.post(rig.sim.addBot('Other').member, { text: 'beep', mentions: [rig.sim.self.id] });
  expect(await rig.next()).toMatchObject({
    text: 'beep',
    mentionsUs: true,
    sender: { nickname: 'Other', isBot: true },
  });
  group.write(rig.alice, 'hi');
  const { sender } = await rig.next();
  expect(sender.isBot).toBe(false);
  await rig.send(group.id, { kind: 'text', text: 'hello', mention: sender });
  expect(group.view).toMatchObject([{ text: 'hello', mentions: [rig.alice.id] }]);
});

test('takes the token to no other host for a file', async () => {
  const rig = await connected('dsh');
  let visits = 0;
  const elsewhere = await serveLoopback(({ response }) => void response.end(String(visits++)));
  onTestFinished(() => elsewhere.close());
  rig.sim.fileUrl = `${elsewhere.url}/a.png`;
  rig.sim.direct(rig.alice).post(rig.alice, { kind: 'image', bytes: PNG });
  await expect(rig.download((await rig.next()).attachments[0])).rejects.toThrow('not on the DSH Chat server');
  expect(visits).toBe(0);
});

test('does not connect without a key', async () => {
  const rig = await setUp('dsh');
  await rig.secrets.delete('channels.dsh.aiKey');
  rig.start();
  await expect.poll(rig.cause).toContain('aiKey is missing');
  expect(rig.sim.calls).toEqual([]);
});

test('takes a frame just under its limit, and past it names the cause and goes on with other chats', async () => {
  const rig = await connected('dsh');
  const [noisy, quiet] = [rig.sim.group('Noisy'), rig.sim.group('Quiet')];
  noisy.write(rig.alice, 'a'.repeat(2 ** 24 - 1000));
  expect((await rig.next()).text.length).toBe(2 ** 24 - 1000);
  noisy.write(rig.alice, 'b'.repeat(2 ** 24));
  await expect.poll(() => JSON.stringify(rig.sink.statuses) + rig.log.lines.join()).toContain('a frame of over 16 MB');
  quiet.write(rig.alice, 'after');
  const later = () =>
    rig
      .texts()
      .slice(1)
      .map((text) => text.slice(0, 10));
  await expect.poll(() => rig.clock.advance(5000).then(later)).toEqual(['after']);
});
