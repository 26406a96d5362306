import { expect, test } from 'vitest';
import { datesMentioned, termsOfDate } from '../../src/text/date-terms.ts';
import { tokenize } from '../../src/text/tokenize.ts';
import { topicsOf } from '../../src/text/topics.ts';

test('Chinese gives pairs as words, and characters and pairs with a particle as fragments', () => {
  expect(tokenize('我的订单')).toEqual({ words: ['订单'], fragments: ['的订', '订', '单'] });
});

test.each([
  ['She went running with the children', 'go run child'],
  ['ＲＥＦＵＮＤＳ　１２', 'refund 12'],
  ['\uFEFForder_items.ts\r\n', 'order item ts'],
  ['HTTPClient', 'httpclient http client'],
  [`key ${'f'.repeat(64)}`, 'key'],
])('%j has the words of %j', (text, plain) => {
  expect(tokenize(text).words).toEqual(tokenize(plain).words);
  expect(tokenize(text).words).toHaveLength(plain.split(' ').length);
});

test('scripts part where they meet', () => {
  expect(tokenize('修复login页面').words).toEqual(['修复', 'login', '页面']);
});

test('topics join the two languages', () => {
  expect(topicsOf(tokenize('养了一只猫'))).toEqual(['#pet']);
  expect(topicsOf(tokenize('two puppies'))).toEqual(['#pet']);
});

test.each(['5月21日', '五月二十一号', '５月２１日', '2031-05-21', 'May 21st', 'the 21st of May', '昨天'])(
  '%s is that day',
  (text) => {
    const day = termsOfDate(new Date(2031, 4, 21).getTime()).at(-1);
    expect(datesMentioned(text, new Date(2031, 4, 22).getTime())).toContain(day);
  },
);

test('the verb "may" is no month', () => {
  expect(datesMentioned('I may come')).toEqual([]);
  expect(datesMentioned('I come in May')).toHaveLength(1);
});
