import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connected, PNG, setUp } from '../harness.ts';

test.each([
  'WECHAT_AI_MCP_TOKEN=$',
  '\ufeffWECHAT_AI_MCP_TOKEN=$\r\nOTHER=1\r\n',
  '# 注释\nexport WECHAT_AI_MCP_TOKEN="$" # mine\n',
])('takes the token from the dotenv file %j', async (content) => {
  const rig = await setUp('wechat-ai');
  await rig.secrets.delete('channels.wechat-ai.token');
  writeFileSync(rig.sim.envFile, content.replace('$', rig.sim.secrets.token));
  await rig.connect();
  expect(rig.state()).toBe('connected');
});

test('explains the factory token, and prefers the environment to the file', async () => {
  const rig = await setUp('wechat-ai');
  await rig.secrets.delete('channels.wechat-ai.token');
  writeFileSync(rig.sim.envFile, 'WECHAT_AI_MCP_TOKEN=wechat');
  rig.start();
  await expect.poll(rig.cause).toContain('factory token');
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('WECHAT_AI_MCP_TOKEN', rig.sim.secrets.token);
  await rig.until('connected');
});

test('stays idle until the database is ready and the own id is known', async () => {
  const rig = await setUp('wechat-ai');
  Object.assign(rig.sim, { databaseReady: false, dataDir: undefined, answersWithSse: true });
  rig.start();
  await expect.poll(rig.cause).toContain('not ready');
  rig.sim.databaseReady = true;
  await expect.poll(rig.cause).toContain('ownId');
  await rig.settings.set('channels.wechatAi.ownId', rig.sim.self.id);
  await rig.until('connected');
});

test('loses no message that shares a second with the history, or with the last one handed over', async () => {
  const rig = await setUp('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  const { second } = chat.write(rig.alice, 'ok');
  await rig.connect();
  chat.write(rig.alice, 'ok', { second });
  const first = await rig.next();
  chat.write(rig.alice, 'ok', { second });
  expect([first.createdAt, (await rig.next()).createdAt]).toEqual([second * 1000 + 1000, second * 1000 + 1001]);
  expect(rig.texts()).toEqual(['ok', 'ok']);
});

test('finds a voice message whose transcript comes after later messages', async () => {
  const rig = await connected('wechat-ai');
  const group = rig.sim.group('Team');
  const hidden = group.post(rig.alice, { kind: 'voice', text: '@Helper 几点了', hidden: true });
  const silent = group.post(rig.alice, { kind: 'voice', text: '' });
  await rig.clock.advance(5000);
  group.write(rig.alice, 'typed');
  expect((await rig.next()).text).toBe('typed');
  await rig.clock.advance(90_000);
  hidden.hidden = false;
  silent.text = 'at last';
  expect(await rig.next()).toMatchObject({ text: '@Helper 几点了', mentionsUs: true, attachments: [] });
  expect((await rig.next()).text).toBe('at last');
});

test('hears a group that was just joined, and does not repeat its message later', async () => {
  const rig = await connected('wechat-ai');
  const group = rig.sim.group('New');
  rig.sim.justJoined.add(group);
  group.write(rig.alice, 'welcome', { mention: true });
  expect(await rig.next()).toMatchObject({ isGroup: true, mentionsUs: true, sender: { groupNickname: 'Alice' } });
  rig.sim.justJoined.clear();
  group.write(rig.alice, 'again');
  expect(await rig.next()).toMatchObject({ text: 'again', chatName: 'New', sender: { nickname: 'Alice' } });
});

test('one failing chat stops no other, and catches up when it recovers', async () => {
  const rig = await connected('wechat-ai');
  const [bad, good] = [rig.sim.group('Bad'), rig.sim.group('Good')];
  rig.sim.broken.add(bad);
  good.write(rig.alice, 'good');
  bad.write(rig.alice, 'bad');
  expect((await rig.next()).text).toBe('good');
  rig.sim.broken.clear();
  expect((await rig.next()).text).toBe('bad');
  expect(rig.sink.statuses.map(({ state }) => state)).toEqual(['connecting', 'connected']);
});

test('labels each name, and keeps quoted words out of the text and the mention', async () => {
  const rig = await connected('wechat-ai');
  const bob = rig.sim.member('Bob', { groupNickname: '老王', remark: 'Bob from work' });
  const group = rig.sim.group('Team');
  const quote = group.write(rig.alice, 'look', { mention: true });
  await rig.next();
  group.write(bob, 'really?', { quote });
  const message = await rig.next();
  expect(message).toMatchObject({ text: 'really?', quote: { text: quote.text }, mentionsUs: false, sender: bob });
});

test('waits for a picture and a file that come after their rows, and gets a quoted picture', async () => {
  const rig = await connected('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  const picture = chat.post(rig.alice, { kind: 'image', bytes: PNG, pending: true });
  const file = chat.post(rig.alice, { kind: 'file', fileName: '表.csv', bytes: Buffer.from('a,b'), pending: true });
  chat.write(rig.alice, 'this one', { quote: picture });
  const [first, second, third] = [await rig.next(), await rig.next(), await rig.next()];
  expect(second.attachments).toMatchObject([{ kind: 'file', name: '表.csv', bytes: 3 }]);
  const downloads = [first.attachments[0], second.attachments[0], third.quote?.attachment].map((each) =>
    rig.download(each),
  );
  rig.clock.after(2000, () => (picture.pending = file.pending = false));
  expect(await Promise.all(downloads)).toEqual([PNG, file.bytes, PNG]);
});

test.skipIf(process.platform === 'win32')('reads no file outside the config folder', async () => {
  const rig = await connected('wechat-ai');
  const file = rig.sim.direct(rig.alice).post(rig.alice, { kind: 'file', fileName: 'a', bytes: Buffer.alloc(0) });
  rmSync(rig.sim.hostPath(file));
  symlinkSync(rig.sim.envFile, rig.sim.hostPath(file));
  await expect(rig.download((await rig.next()).attachments[0])).rejects.toThrow('outside');
});

test('uses a real @, except where the menu would pick someone else', async () => {
  const rig = await connected('wechat-ai');
  const [al, bob] = [rig.sim.member('Al'), rig.sim.member('Bob', { groupNickname: '老王' })];
  const group = rig.sim.group('Team', [rig.alice, al, bob]);
  for (const { id } of [bob, al]) await rig.send(group.id, { kind: 'text', text: 'hi', mention: { id } });
  expect(group.view.map(({ text, mentions }) => [text, mentions])).toEqual([
    ['hi', [bob.id]],
    ['hi', []],
  ]);
});

test('sends pictures and voice as bubbles, and what cannot be one as a file', async () => {
  const rig = await connected('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  const contents = [
    rig.file('image', 'a.png', PNG),
    rig.file('voice', 'a.mp3', 'ID3'),
    rig.file('image', 'a/b.bmp', 'BM'),
  ];
  for (const content of contents) await rig.send(chat.id, content);
  expect(chat.view).toMatchObject([{ kind: 'image' }, { kind: 'voice' }, { kind: 'file', fileName: 'a_b.bmp' }]);
  expect((await rig.send(chat.id, rig.file('file', 'empty', ''))).outcome).toBe('rejected');
});

test.each([
  ['queued', 'executed', 'sent', 1],
  ['timeout', 'queued', 'unconfirmed', 1],
  ['failed', 'failed', 'unknown', 1],
  ['blocked', '', 'unavailable', 0],
  ['not_found', '', 'rejected', 0],
])('a send that is %s and later %s is %s', async (status, laterStatus, outcome, shown) => {
  const rig = await connected('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  rig.sim.sendStatuses.push(status);
  rig.sim.laterStatus = laterStatus;
  expect([(await rig.send(chat.id, 'hi')).outcome, chat.view.length]).toEqual([outcome, shown]);
});

test.each([404, 400] as const)('opens a new session after HTTP %i, and sends once', async (status) => {
  const rig = await setUp('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  await rig.send(chat.id, 'one');
  rig.sim.expiredSessionAs = status;
  rig.sim.expireSessions();
  expect((await rig.send(chat.id, 'two')).outcome).toBe('sent');
  expect(chat.texts).toEqual(['one', 'two']);
});

test('does not take its own reply for a message when the server names no sender', async () => {
  const rig = await connected('wechat-ai');
  const chat = rig.sim.direct(rig.alice);
  const nobody = { id: '', nickname: '' };
  chat.once('bubble', (bubble) => (bubble.from = nobody));
  await rig.send(chat.id, 'mine');
  chat.write(nobody, 'hers');
  expect(await rig.next()).toMatchObject({ text: 'hers', sender: { id: rig.alice.id } });
});

test('reads the chats it knows when more of them change at once than the server lists', async () => {
  const rig = await connected('wechat-ai');
  const [quiet, ...others] = Array.from({ length: 101 }, (_, index) => rig.sim.group(`Group ${index}`));
  quiet!.write(rig.alice, 'known');
  await rig.next();
  for (let step = 0; step < 2; step++) {
    const reads = () => rig.sim.calls.filter(({ name }) => name === 'get_recent_chats').length;
    await rig.clock.advance(400_000);
    const before = reads();
    await expect.poll(reads).toBeGreaterThan(before + 1);
  }
  quiet!.write(rig.alice, 'pushed off the list');
  for (const group of others) group.write(rig.alice, 'busy');
  await expect.poll(rig.texts).toContain('pushed off the list');
});
