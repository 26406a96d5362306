import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startMemoryWorld } from './memory-support.ts';

test('a memory deleted for good is in no file', async () => {
  const { api, own, dataFolder, model, ask, sent, stored, replies } = await startMemoryWorld({
    settings: { 'memory.extract': false },
  });
  const filesWith = (text: string) =>
    readdirSync(dataFolder, { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text),
    );
  const use = async (name: string, args: object) => {
    model.reply({ toolCalls: [{ name, args }] });
    await ask('go on');
  };
  await use('remember', { text: 'Owes "Zebulon" money tomorrow' });
  const { id, scopeId } = (await stored())[0]!;
  await api.memory.add(own, { text: 'Saves money for a boat' });
  replies.push('In debt to Zebulon.');
  await api.memory.rebuildProfile(scopeId);
  expect(await sent('money')).toMatch(/debt to Zebulon[^]*Owes "Zebulon"/);
  await ask('/memory');
  await ask('/new');
  await api.memory.edit(id, { text: '欠 Zebulon money' });
  await use('recall', { query: 'money' });
  expect(await ask('/memory')).toContain('Zebulon');
  expect(filesWith('Zebulon')).toHaveLength(3);

  await api.memory.delete(id);
  expect(filesWith('Zebulon')).toEqual([]);
  expect(filesWith('boat').length).toBeGreaterThan(2);
  await ask('and now?');
  expect(JSON.stringify(model.requests.at(-1)!.body)).toContain('boat');
  expect(JSON.stringify(model.requests.at(-1)!.body)).not.toContain('Zebulon');
});

test('an export restores everything elsewhere, and a second import adds nothing', async () => {
  const here = await startMemoryWorld();
  await here.api.memory.add(here.own, { text: 'Says "hi"', tags: ['habit'], pinned: true });
  await here.api.memory.forget((await here.api.memory.add(here.own, { text: 'Had noodles' })).id);
  const json = await here.api.memory.export();
  const there = await startMemoryWorld();
  expect(await there.api.memory.import(`\uFEFF${json}`)).toEqual({ added: 2, known: 0, refused: 0 });
  expect(await there.api.memory.import(json)).toEqual({ added: 0, known: 2, refused: 0 });
  expect(await there.api.memory.export()).toBe(json);
});

test('LingShu’s files go to the chosen chat, old memories with a week of grace', async () => {
  const { api, ask, ownerId, sent, live, texts, stored } = await startMemoryWorld();
  await ask('/memory');
  const item = (text: string) => ({ text, importance: 0.5, createdAt: 1e12, lastAccessAt: 1e12, accessCount: 2 });
  const members = {
    wxid_a: { name: '小王', profile: '爱旅行', memories: [item('养了乌龟'), item('密码是 hunter22')] },
  };
  const scopes = JSON.stringify({ talker: 'wxid_a', chat: [item('去过青岛')], members });
  await expect(api.memory.import(scopes)).rejects.toThrow('Choose the chat');
  expect(await api.memory.import(scopes, ownerId)).toEqual({ added: 2, known: 0, refused: 1 });
  await api.memory.import(
    JSON.stringify({ talker: 'wxid_a', items: [{ ...item('学过琴'), memberName: '小王' }] }),
    ownerId,
  );
  await live(2);
  expect(await sent('乌龟吃什么')).toMatch(/爱旅行[^]*养了乌龟/);
  expect(await texts()).toEqual(['养了乌龟', '去过青岛']);
  expect((await stored(true))[0]!.scopeId).toBe((await stored()).find(({ text }) => text === '养了乌龟')!.scopeId);
  await expect(api.memory.import('{"talker":')).rejects.toThrow('not valid JSON');
  await expect(api.memory.import('[]')).rejects.toThrow('neither an export');
});

test('an imported day is that day in any time zone, and nothing imported is out of sight', async () => {
  const { api, ask, ownerId, stored, texts } = await startMemoryWorld();
  await ask('/memory');
  const chat = [
    { text: 'Moved house', occurredAt: '2026-03-05' },
    { text: 'Sold the car', archivedAt: -1 },
  ];
  await api.memory.import(JSON.stringify({ talker: 'wxid_a', chat }), ownerId);
  expect((await stored())[0]!.occurredAt).toBe(new Date(2026, 2, 5, 12).getTime());
  expect(await texts(true)).toEqual(['Sold the car']);
});

test('merging takes rewordings but not opposites, and clearing archives the rest', async () => {
  const { api, own, replies, texts } = await startMemoryWorld();
  const added = [];
  for (const text of ['对芒果过敏', '吃芒果会过敏', '对芒果不过敏']) added.push(await api.memory.add(own, { text }));
  replies.push(JSON.stringify({ groups: [added.map(({ id }) => id)] }));
  expect(await api.memory.mergeDuplicates(added[0]!.scopeId)).toBe(1);
  expect(await texts(true)).toEqual(['吃芒果会过敏']);
  expect(await api.memory.clear(added[0]!.scopeId)).toBe(2);
  expect(await texts()).toEqual([]);
});
