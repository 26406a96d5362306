import { expect, test } from 'vitest';
import { withAbsoluteDates } from '../../src/memory/dates.ts';
import { gist, mayBeSameFact } from '../../src/memory/facts.ts';
import { stabilityHours } from '../../src/memory/forgetting.ts';
import { ownWords } from '../../src/memory/remarks.ts';

const wednesday = new Date(2031, 2, 5, 21).getTime();

test('stability follows the published curve', () => {
  const hours = [0.1, 0.5, 0.75, 0.9].map((importance) => stabilityHours({ importance, reviews: 0 }).toFixed(1));
  expect(hours).toEqual(['41.2', '259.3', '819.0', '1632.9']);
});

test.each([
  ['明天体检', '2031-03-06 体检'],
  ['我明天体检', '我2031-03-06 体检'],
  ['用户后天出差，昨晚没睡好', '用户2031-03-07 出差，2031-03-04 晚上没睡好'],
  ['妈妈大后天到', '妈妈2031-03-08 到'],
  ['下周一交房租', '2031-03-10 交房租'],
  ['三天后复查', '2031-03-08 复查'],
  ['Dentist next Friday, packing tomorrow', 'Dentist 2031-03-14, packing 2031-03-06'],
])('%s is stored as %s', (said, stored) => {
  expect(withAbsoluteDates(said, wednesday).text).toBe(stored);
});

test.each(['以后天天跑步', '目前天气不错', '喜欢《明天会更好》', '每周五打球', '后天性近视', '下周一起吃饭'])(
  '%s names no day',
  (said) => {
    expect(withAbsoluteDates(said, wednesday)).toEqual({ text: said, date: undefined });
  },
);

test.each([
  ['对芒果过敏', '我对芒果过敏。'],
  ['用户喜欢猫', '我很喜欢猫！'],
  ["I'm allergic to mango", 'The user is allergic to ｍａｎｇｏ.'],
])('%s is restated by %s', (a, b) => {
  expect(gist(a)).toBe(gist(b));
});

test.each([
  ['对芒果过敏', '对芒果不过敏'],
  ['对芒果过敏', '对花生过敏'],
  ['Ann owes Bob', 'Bob owes Ann'],
  ['剂量 1.5 片', '剂量 15 片'],
  ['Writes C#', 'Writes C'],
  ['Blood type A', 'Blood type'],
])('%s is not %s', (a, b) => {
  expect(gist(a)).not.toBe(gist(b));
});

test('a model is not believed when negations or numbers differ', () => {
  expect(mayBeSameFact('对芒果过敏', '吃芒果会过敏')).toBe(true);
  expect(mayBeSameFact('对芒果过敏', '对芒果不过敏')).toBe(false);
  expect(mayBeSameFact('Lives on floor 3', 'Lives on floor 4')).toBe(false);
});

test.each([
  '你好',
  '好的，谢谢！',
  'ok thanks',
  '哈哈哈[捂脸]',
  '现在几点？',
  'https://example.com/a',
  '> 我对花生过敏',
])('%s is not worth a call', (text) => {
  expect(ownWords(text)).toBeUndefined();
});

test.each(['我吃素', '明天体检', '你知道我对芒果过敏吗', 'I moved to Leeds'])('%s is worth a call', (text) => {
  expect(ownWords(text)).toBe(text);
});
