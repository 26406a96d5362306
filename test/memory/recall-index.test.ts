import { expect, test } from 'vitest';
import { RecallIndex } from '../../src/memory/recall-index.ts';

const day = (date: number) => new Date(2031, 2, date, 12).getTime();

function indexOf(...texts: string[]) {
  const index = new RecallIndex();
  texts.forEach((text, position) =>
    index.add({ id: position, text, at: day(position + 1), saidAt: day(position + 1) }),
  );
  return index;
}

const facts = ['对芒果过敏', '养了一只猫，叫团子', 'Bought a red bicycle', '女儿在读小学'];
const ids = (index: RecallIndex, query: string) => index.search(query, 5).map(({ id }) => id);
const hits = (index: RecallIndex, query: string, now?: number) =>
  index
    .search(query, 5, now)
    .filter(({ hit }) => hit)
    .map(({ id }) => id);

test.each([
  ['芒果蛋糕能吃吗', 0],
  ['我的猫叫什么', 1],
  ['猫', 1],
  ['what did I buy?', 2],
  ['3月4日发生了什么', 3],
  ['昨天我说了什么', 3],
])('%s hits fact %i first', (query, fact) => {
  expect(hits(indexOf(...facts), query, day(5))[0]).toBe(fact);
});

test('the only memory can be a hit', () => {
  expect(hits(indexOf('对芒果过敏'), '芒果')).toEqual([0]);
});

test('a shared topic or a stray character lists a memory without making it a hit', () => {
  const index = indexOf(...facts);
  expect(index.search('晚饭吃什么', 5)).toMatchObject([{ id: 0, hit: false }]);
  expect(index.search('这张桌子多重', 5)).toMatchObject([{ id: 1, hit: false }]);
});

test.each(['', '你好吗', 'what is it?', 'quantum physics'])('%j finds nothing', (query) => {
  expect(indexOf(...facts).search(query, 5)).toEqual([]);
});

test('one everyday word is no hit, unless it is most of the question', () => {
  const index = indexOf('Her phone number ends in 42', '电话尾号是 42');
  expect([hits(index, 'pick a number of songs for the party'), hits(index, '给物业打电话报修')]).toEqual([[], []]);
  expect(hits(index, '我的电话是多少')).toEqual([1]);
});

test('an edit replaces the old words, and a removed memory is gone', () => {
  const index = indexOf(...facts);
  index.add({ id: 0, text: '对花生过敏', at: day(1), saidAt: day(1) });
  expect([hits(index, '芒果'), hits(index, '花生')]).toEqual([[], [0]]);
  index.remove(0);
  index.remove(99);
  expect(index.search('花生过敏', 5)).toEqual([]);
});

test('of two equal matches, the one said next to the best match comes first', () => {
  const index = indexOf('Ann likes blue');
  index.add({ id: 9, text: 'Ann likes green', at: day(1), saidAt: day(1) });
  index.add({ id: 1, text: 'Ann repaired the boat', at: day(9), saidAt: day(9) });
  index.add({ id: 2, text: 'Ann used resin', at: day(2), saidAt: day(9) });
  expect(ids(index, 'How did Ann repair the boat?')).toEqual([1, 2, 9, 0]);
});

test('one word that two long texts share by chance is no review', () => {
  const index = indexOf('上个月和同事去青岛出差，顺路参观了啤酒博物馆和海边栈桥', ...facts);
  expect(index.search('楼下新开的超市啤酒打折，晚点记得提醒我买两箱放冰箱', 1)).toMatchObject([{ firm: false }]);
  expect(index.search('青岛的啤酒博物馆好玩吗', 1)).toMatchObject([{ firm: true }]);
});

test('of two equal matches, the one that resembles the best match comes first', () => {
  const index = indexOf('Ann repaired the Marlin', 'Ann sailed the Marlin', 'Ann lost the Parker');
  expect(ids(index, 'What did Ann repair?')).toEqual([0, 1, 2]);
});

test('a word counts for more than a pair across two words', () => {
  expect(ids(indexOf('手机', '机电', '别的'), '手机电池')).toEqual([0, 1]);
});

test('a character with a meaning counts for more than one of grammar', () => {
  expect(ids(indexOf('伞', '到', '别的'), '伞，到')).toEqual([0, 1]);
});
