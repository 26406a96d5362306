import { hash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileAddress, parseMessage } from '../../../src/channels/dsh/messages.ts';
import { bareName } from '../../../src/channels/optional/files.ts';
import { mentions } from '../../../src/channels/optional/mentions.ts';
import { WECHAT_TYPES } from '../../../src/channels/optional/wechat.ts';
import { selectedText } from '../../../src/channels/quote.ts';
import { conversationIdOf } from '../../../src/channels/reader-hook/conversations.ts';
import { parseEvent, parseRow } from '../../../src/channels/reader-hook/messages.ts';
import { messagesIn } from '../../../src/channels/wechat-ai/mcp-session.ts';
import { parseContent } from '../../../src/channels/wechat-ai/messages.ts';

const options = { seed: 9, numRuns: 500 };
const words = fc
  .array(fc.oneof(fc.string({ unit: 'grapheme', maxLength: 5 }), fc.constantFrom('\n引用：', ': ', '@Helper ', '\n')))
  .map((parts) => parts.join(''));
const type = fc.constantFrom(...Object.values(WECHAT_TYPES), 'text', 'image', 'file');
const chat = { chatId: '1@chatroom', isGroup: true, name: 'Team' };

/** Rows whose fields are missing, plausible, or of any other type. */
function rows(names: string) {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), words, type, fc.nat());
  return fc.record(Object.fromEntries(names.split(' ').map((name) => [name, value])), { requiredKeys: [] });
}

test('no row, however odd, makes a parser throw or give something other than text', async () => {
  const setting = { conversation: { id: 'grp:1', isGroup: true }, members: [], ownId: 'me', ownNames: ['Helper'] };
  const any = rows('text content fullText quote quoteReply file image voice mentions voice_to_text seq conversationId');
  const property = fc.property(any, type, (row, kind) => {
    const known = { type: kind, localType: kind, sender: 'a', talkerId: 'a', senderUsername: 'a', sessionId: 'b' };
    const whole = { ...row, ...known, event: 'message.new', timestamp: 1, createTime: 1 };
    const parsed = [parseContent(whole, 'b'), parseEvent(whole), parseMessage(whole, setting)];
    for (const message of [...parsed, parseRow(whole, chat) ?? parsed[0]]) expect(message?.text).toBeTypeOf('string');
  });
  await fc.assert(property, options);
});

test("wechat-ai gives a quote's own words exactly, and never a quoted word when the text is cut short", async () => {
  const property = fc.property(words, words, words, fc.nat(), (own, sender_display, text, cut) => {
    const row = { type: WECHAT_TYPES.quote, quote: { sender_display, text: `${text}$end` } };
    const whole = `${own}\n引用：${sender_display}: ${text}$end`;
    expect(parseContent({ ...row, text: whole }, 'b').text).toBe(own);
    const short = whole.slice(0, Math.max(own.length + 4, cut % whole.length));
    expect(own.startsWith(parseContent({ ...row, text: short }, 'b').text)).toBe(true);
  });
  await fc.assert(property, options);
});

test("the Reader's event and its row of history are known as the same message", async () => {
  const property = fc.property(words, fc.nat(), (text, second) => {
    const event = { event: 'message.new', sessionId: chat.chatId, talkerId: 'a', type: 1, timestamp: second };
    const row = { senderUsername: 'a', localType: 1, createTime: second, fullText: text };
    expect(parseRow(row, chat)?.likeness).toBe(parseEvent({ ...event, content: text })?.likeness);
  });
  await fc.assert(property, options);
});

test('any name is found after an @, and none without one', async () => {
  const name = fc.string({ unit: 'grapheme-composite', minLength: 1 }).filter((each) => /^\p{L}+$/u.test(each));
  const property = fc.property(name, words, fc.constantFrom('@', '＠'), (own, rest, at) => {
    expect(mentions(`${rest} ${at}${own}\u2005${rest}`, [own])).toBe(true);
    expect(mentions(`${own} ${rest}`.replace(/[@＠﹫]/g, ''), [own])).toBe(false);
  });
  await fc.assert(property, options);
});

test.each([
  ['@Aiden hi', false],
  ['write to me@ai.com', false],
  ['@小明明 hi', false],
  ['@小明明 @小明 hi', true],
  ['@AI. Help', true],
  ['@小明\u200b在吗', true],
])('%s mentions us: %s', (text, expected) => {
  expect(mentions(text, ['AI', '小明', '', undefined], ['小明明'])).toBe(expected);
});

test('a bare name has no folder, fits 255 bytes and is not empty', async () => {
  const names = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 400, size: 'max' }),
    fc.constantFrom('..', 'a/../b', ''),
  );
  const property = fc.property(names, (name) => {
    expect(bareName(name)).toMatch(/^[^\\/:]*[^\\/:. ]$/);
    expect(Buffer.byteLength(bareName(name))).toBeLessThanOrEqual(255);
  });
  await fc.assert(property, options);
});

test("an older Reader's conversation id follows from the wxid, or the group's name without its size", () => {
  expect(conversationIdOf({ chatId: 'wxid_example', isGroup: false, name: 'x' }, undefined)).toBe(202712073);
  expect(conversationIdOf({ ...chat, name: 'wxid_example(12)' }, undefined)).toBe(202712073);
});

test.each(['//other.invalid/a', 'file:///a', '/api/v1/chat/messages?convId=dm:1', '/a/../api/v1/chat/%63onversations'])(
  'DSH Chat does not take %s for a file',
  (locator) => {
    expect(() => fileAddress(locator, new URL('https://chat.invalid/'))).toThrow(/file/);
  },
);

test("wechat-ai's reply reads the same as JSON and as an event, with any line ending", async () => {
  const property = fc.property(words, fc.constantFrom('\n', '\r\n', '\r'), fc.nat(2), (text, end, ends) => {
    const reply = { id: 1, result: { text } };
    const stream = `: ping${end}${end}event: message${end}data: ${JSON.stringify(reply)}${end.repeat(ends)}`;
    expect(messagesIn(stream, 'text/event-stream; charset=utf-8')).toEqual([reply]);
    expect(messagesIn(JSON.stringify(reply), 'application/json')).toEqual([reply]);
  });
  await fc.assert(property, options);
  expect(() => messagesIn('\n'.repeat(1000), 'text/event-stream')).toThrow('over 1000 lines');
});

test('a selection in a quote is found by its ends, and the whole text stands in when its checksum is wrong', async () => {
  const letters = fc.string({ unit: fc.constantFrom('a', 'b', '中'), minLength: 1 });
  const count = (text: string, sign: string) => text.split(sign).length - 1;
  const property = fc.property(letters, letters, letters, (before, part, after) => {
    const [start, end, whole] = [part[0]!, part.at(-1)!, before + part + after];
    const ends = { start, end, startIndex: count(before, start), endIndex: count(before + part, end) - 1 };
    expect(selectedText(whole, { ...ends, md5: hash('md5', part) })).toBe(part);
    expect(selectedText(whole, { ...ends, md5: hash('md5', 'other') })).toBe(whole);
  });
  await fc.assert(property, options);
});

test('the 600th @ sign of a message still calls us, and the 601st does not', () => {
  expect(mentions(`${'@x '.repeat(599)}@Helper`, ['Helper'])).toBe(true);
  expect(mentions(`${'@x '.repeat(600)}@Helper`, ['Helper'])).toBe(false);
});
