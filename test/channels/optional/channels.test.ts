import { describe, expect, onTestFinished, test } from 'vitest';
import { SERVICE_IDS } from '../../simulators/chats/services.ts';
import { serveLoopback } from '../../simulators/loopback.ts';
import { connected, never, PNG, setUp } from '../harness.ts';

const SWITCHES = {
  'wechat-ai': 'channels.wechatAi.enabled',
  'reader-hook': 'channels.readerHook.enabled',
  dsh: 'channels.dsh.enabled',
} as const;

describe.each(SERVICE_IDS)('%s', (id) => {
  test('is off by default, follows its switch, and answers nothing from before it was on', async () => {
    const rig = await setUp(id, { [SWITCHES[id]]: undefined });
    const chat = rig.sim.direct(rig.alice);
    rig.start();
    for (const round of ['first', 'second']) {
      await rig.until('off');
      expect(await rig.send(chat.id, 'x')).toMatchObject({
        outcome: 'unavailable',
        cause: expect.stringContaining('switched off'),
      });
      await rig.clock.advance(2000);
      chat.write(rig.alice, 'history');
      await rig.settings.set(SWITCHES[id], true);
      await rig.until('connected');
      chat.write(rig.alice, round);
      expect((await rig.next()).text).toBe(round);
      await rig.settings.set(SWITCHES[id], false);
    }
    await rig.until('off');
    await expect.poll(() => rig.clock.pendingTimers).toBe(0);
  });

  test('after a restart, hands over what it missed and nothing twice, and old locators still work', async () => {
    const rig = await connected(id);
    const chat = rig.sim.direct(rig.alice);
    await rig.clock.advance(2000);
    chat.post(rig.alice, { kind: 'image', bytes: PNG });
    chat.write(rig.alice, 'same');
    const [picture] = (await rig.next()).attachments;
    await rig.next();
    await rig.restart(() => [chat.write(rig.alice, 'same'), chat.write(rig.alice, 'same')]);
    await expect.poll(rig.texts).toEqual(['', 'same', 'same', 'same']);
    await rig.restart(() => chat.write(rig.alice, 'last'));
    await expect.poll(rig.texts).toEqual(['', 'same', 'same', 'same', 'last']);
    expect(new Set(rig.sink.messages.map(({ createdAt }) => createdAt)).size).toBe(5);
    expect(await rig.download(picture)).toEqual(PNG);
  });

  test('tells the group, the speaker and whether the account itself is meant', async () => {
    const rig = await connected(id, { 'channels.ownNames': ['小助手'] });
    const group = rig.sim.group('Team');
    group.write(rig.alice, 'hello', { mention: true });
    expect(await rig.next()).toMatchObject({ chatId: group.id, isGroup: true, chatName: 'Team', mentionsUs: true });
    const cases = { '＠小助手在吗': true, '@helper?': true, '@Bob hi': false, '@所有人 hi': false, Helper: false };
    for (const [text, mentionsUs] of Object.entries(cases)) {
      group.write(rig.alice, text);
      expect(await rig.next()).toMatchObject({ text, mentionsUs, sender: { id: rig.alice.id } });
    }
  });

  test('does not repeat a send whose receipt is lost', async () => {
    const rig = await connected(id);
    const group = rig.sim.group('Team');
    rig.sim.loseNextReceipt = true;
    expect((await rig.send(group.id, 'once')).outcome).toBe('unknown');
    expect((await rig.send(group.id, 'next')).outcome).toBe('sent');
    expect(group.texts).toEqual(['once', 'next']);
  });

  test('follows no redirect', async () => {
    const rig = await setUp(id);
    let visits = 0;
    const elsewhere = await serveLoopback(({ response }) => void response.end(String(visits++)));
    onTestFinished(() => elsewhere.close());
    rig.sim.redirectTo = elsewhere.url;
    rig.start();
    await rig.until('retrying');
    expect((await rig.send(rig.sim.group('Team').id, 'x')).outcome).toBe('unavailable');
    expect(visits).toBe(0);
  });

  test('reports a wrong secret, and connects once it is put right', async () => {
    const rig = await setUp(id);
    const [name, value] = Object.entries(rig.sim.secrets)[0]!;
    await rig.secrets.set(`channels.${id}.${name}`, 'wrong');
    rig.start();
    await expect.poll(rig.cause).toMatch(/token|key/);
    await rig.secrets.set(`channels.${id}.${name}`, value);
    rig.channel.reconnect?.();
    await rig.until('connected');
  });

  test('finds chats that have never written, and can write to them', async () => {
    const rig = await connected(id);
    const [chat, group] = [rig.sim.direct(rig.alice), rig.sim.group('Team')];
    expect(await rig.channel.searchChats?.('Team', never)).toEqual([{ chatId: group.id, isGroup: true, name: 'Team' }]);
    expect(await rig.channel.searchChats?.('Ali', never)).toEqual([{ chatId: chat.id, isGroup: false, name: 'Alice' }]);
    await rig.send(chat.id, 'welcome');
    expect(chat.texts).toEqual(['welcome']);
  });
});
