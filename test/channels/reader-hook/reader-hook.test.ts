import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connected, never, PNG, setUp } from '../harness.ts';

test("takes both tokens from WeChatAgent's files", async () => {
  const rig = await setUp('reader-hook');
  for (const name of ['readerToken', 'hookToken']) await rig.secrets.delete(`channels.reader-hook.${name}`);
  await rig.connect();
  expect((await rig.send(rig.sim.direct(rig.alice).id, 'hi')).outcome).toBe('sent');
});

test('fills a gap from history, also with the twin of a message that the stream brought', async () => {
  const rig = await connected('reader-hook');
  const [bad, group] = [rig.sim.group('Bad'), rig.sim.group('Team')];
  await rig.clock.advance(2000);
  const { second } = group.write(rig.alice, 'ok');
  await rig.next();
  rig.sim.broken.add(bad);
  rig.sim.cutStreams();
  bad.write(rig.alice, 'late');
  group.write(rig.alice, 'ok', { second });
  group.write(rig.sim.self, 'mine');
  group.write(rig.sim.member('Bob'), 'missed', { mention: true });
  expect((await rig.next()).text).toBe('ok');
  expect(await rig.next()).toMatchObject({ mentionsUs: true, chatName: 'Team', sender: { remark: 'Bob' } });
  rig.sim.broken.clear();
  await expect
    .poll(() => rig.clock.advance(10_000).then(rig.texts))
    .toEqual(['ok', 'ok', '@Helper\u2005missed', 'late']);
});

test('a quote from a gap does not pass its quoted words off as its own', async () => {
  const rig = await connected('reader-hook');
  const group = rig.sim.group('Team');
  const quote = group.write(rig.alice, 'hi', { mention: true });
  await rig.next();
  await rig.restart(() => group.write(rig.alice, 'see', { quote }));
  expect(await rig.next()).toMatchObject({
    text: '',
    mentionsUs: false,
    quote: { text: expect.stringContaining('see') },
  });
});

test('notices that it was dropped although heartbeats go on', async () => {
  const rig = await connected('reader-hook');
  await rig.clock.advance(2000);
  rig.sim.dropSubscribers();
  rig.sim.direct(rig.alice).write(rig.alice, 'unheard');
  await expect.poll(() => rig.clock.advance(5000).then(rig.texts)).toEqual(['unheard']);
});

test.each([false, true])('gets stickers, voice, files and quotes (older build: %s)', async (olderBuild) => {
  const rig = await connected('reader-hook');
  rig.sim.olderBuild = olderBuild;
  const group = rig.sim.group('Team(3)');
  for (const kind of ['sticker', 'voice', 'file'] as const) {
    group.post(rig.alice, { kind, fileName: 'a.txt', bytes: Buffer.from(kind) });
    const { text, attachments } = await rig.next();
    expect([text, String(await rig.download(attachments[0]))]).toEqual(['', kind]);
  }
  const quote = group.write(rig.sim.self, '@Helper said');
  group.write(rig.alice, 'why?', { quote });
  expect(await rig.next()).toMatchObject({ text: 'why?', quote: { text: '@Helper said' }, mentionsUs: false });
});

test('asks for a picture again, and does not take the repeated event for a new message', async () => {
  const rig = await connected('reader-hook');
  const chat = rig.sim.direct(rig.alice);
  chat.post(rig.alice, { kind: 'image', bytes: PNG, pending: true });
  expect(await rig.download((await rig.next()).attachments[0])).toEqual(PNG);
  chat.write(rig.alice, 'next');
  expect((await rig.next()).text).toBe('next');
});

test('names the grant that voice needs', async () => {
  const rig = await connected('reader-hook');
  rig.sim.voiceGranted = false;
  rig.sim.direct(rig.alice).post(rig.alice, { kind: 'voice', bytes: Buffer.from('RIFF') });
  await expect(rig.download((await rig.next()).attachments[0])).rejects.toThrow(/plugins\.json.*audio_read/);
});

test.each([false, true])('gives the edit that the allow-list needs (older build: %s)', async (olderBuild) => {
  const { sim, channel } = await connected('reader-hook');
  const group = sim.group('Team(3)');
  const chat = { chatId: group.id, isGroup: true, name: group.id };
  sim.olderBuild = olderBuild;
  expect(await channel.missingGrant?.(chat, never)).toBeUndefined();
  sim.unlisted.add(group);
  expect(await channel.missingGrant?.(chat, never)).toEqual({
    file: join(sim.workspace, 'config', 'wechatagent.json'),
    list: 'wechat.whitelist.groups',
    entry: sim.idOf(group),
  });
});

test('stages a file under a safe name and removes it, and rejects one that the Hook cannot send', async () => {
  const rig = await connected('reader-hook');
  const chat = rig.sim.direct(rig.alice);
  expect((await rig.send(chat.id, rig.file('image', '../a.png', PNG))).outcome).toBe('sent');
  expect(chat.view).toMatchObject([{ kind: 'file', fileName: '.._a.png', bytes: PNG }]);
  expect(readdirSync(rig.sim.stagingFolder)).toEqual([]);
  rig.sim.nativeFileSend = false;
  expect((await rig.send(chat.id, rig.file('file', 'a', 'a'))).outcome).toBe('rejected');
});

test('an accepted send is unconfirmed without a server id, even if the same words went before', async () => {
  const rig = await connected('reader-hook');
  const chat = rig.sim.direct(rig.alice);
  await rig.send(chat.id, 'hi');
  rig.sim.offline = true;
  expect((await rig.send(chat.id, 'hi')).outcome).toBe('unconfirmed');
});

test.each([
  [429, 'unavailable'],
  [409, 'unavailable'],
  [400, 'rejected'],
  [500, 'unknown'],
])('HTTP %i from the Hook is %s', async (status, outcome) => {
  const rig = await setUp('reader-hook');
  rig.sim.sendFailures.push(status);
  expect((await rig.send(rig.sim.direct(rig.alice).id, 'hi')).outcome).toBe(outcome);
});

test('takes an event just under its limit, and past it names the cause, reconnects and loses nothing', async () => {
  const rig = await connected('reader-hook');
  const chat = rig.sim.group('Team');
  await rig.clock.advance(2000);
  // The Reader cuts a long text short, but not a name.
  chat.write({ ...rig.alice, remark: 'a'.repeat(990_000) }, 'under');
  expect((await rig.next()).text).toBe('under');
  expect(rig.sink.statuses.map(({ state }) => state)).not.toContain('retrying');
  chat.write({ ...rig.alice, remark: 'b'.repeat(1_200_000) }, 'over');
  await expect.poll(() => JSON.stringify(rig.sink.statuses)).toContain('an event of over 1000000 characters');
  chat.write(rig.alice, 'after');
  await expect.poll(() => rig.clock.advance(5000).then(rig.texts)).toEqual(['under', 'over', 'after']);
});
