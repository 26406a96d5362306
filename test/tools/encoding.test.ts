import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText, rewriteText } from '../../src/tools/files/encoding.ts';

test.for(['订单', '// 用户登录\nlet a;', '失败\r\n'])('%j is read and written back in GBK', (text) => {
  const bytes = iconv.encode(text, 'gbk');
  expect(decodeText(bytes).text).toBe(text);
  expect(rewriteText(bytes, (before) => `${before}退款`)).toEqual(iconv.encode(`${text}退款`, 'gbk'));
});

test('a file that is all ASCII gets its first other character in UTF-8', () => {
  expect(rewriteText(Buffer.from('a'), (text) => `${text}好`).toString()).toBe('a好');
});
