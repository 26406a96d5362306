import { expect, test } from 'vitest';
import { fitsNotification, withoutIcons, withoutLinks } from '../../src/editor/shared/literal.ts';

test('text cannot become a link or an icon', () => {
  expect(withoutLinks('[ok](command:wechat.pause)')).toBe('[ok] (command:wechat.pause)');
  expect(withoutIcons('$(check) $(sync~spin) $(ls -l)')).toBe('\\$(check) \\$(sync~spin) $(ls -l)');
});

test.each(['npm test', 'cat "登录 页.txt" | wc -l'])('a notification shows %j as it is', (subject) => {
  expect(fitsNotification(subject)).toBe(true);
});

test.each([
  'ls\nrm x',
  'rm "a  b"',
  'a\tb',
  'rm x ',
  'a\u202eb',
  'a\u200bb',
  'a\u00a0b',
  '[a](https://b)',
  'x'.repeat(201),
])('a notification would distort %j', (subject) => expect(fitsNotification(subject)).toBe(false));
