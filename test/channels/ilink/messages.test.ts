import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMessage } from '../../../src/channels/ilink/messages.ts';
import { parseExactJson } from '../../../src/channels/ilink/wire.ts';

const RUNS = { seed: 20_260_917, numRuns: 1000 };

/** An object with the service's field names, any of which may be missing or hold something else. */
function loosely(fields: Record<string, fc.Arbitrary<unknown>>) {
  const spoiled = Object.entries(fields).map(([name, arbitrary]) => [
    name,
    fc.oneof({ arbitrary, weight: 4 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 }),
  ]);
  return fc.record(Object.fromEntries(spoiled), { requiredKeys: [] });
}

const media = loosely({ full_url: fc.string(), encrypt_query_param: fc.string(), aes_key: fc.base64String() });
const body = loosely({ media, text: fc.string(), file_name: fc.string(), len: fc.nat().map(String) });
const content = {
  type: fc.nat(6),
  text_item: body,
  image_item: body,
  voice_item: body,
  file_item: body,
  video_item: body,
};
const partial_text = loosely({ start: fc.string(), end: fc.string(), startindex: fc.integer(), quotemd5: fc.string() });
const ref_msg = loosely({ svr_id: fc.nat(), title: fc.string(), message_item: loosely(content), partial_text });
const envelope = loosely({
  message_id: fc.nat(),
  group_id: fc.string(),
  create_time_ms: fc.nat(),
  item_list: fc.array(loosely({ ...content, ref_msg }), { maxLength: 3 }),
});

test('whatever a user sends becomes a well-formed message that survives JSON', async () => {
  await fc.assert(
    fc.property(envelope, (fields) => {
      const message = parseMessage({ ...fields, from_user_id: 'user' }, 'bot', 1)!;
      expect(message).toMatchObject({ sender: { id: 'user' }, text: expect.any(String) });
      expect(Number.isSafeInteger(message.createdAt)).toBe(true);
      expect(JSON.parse(JSON.stringify(message))).toEqual(message);
      expect(message.isGroup || message.chatId === 'user').toBe(true);
    }),
    RUNS,
  );
});

test('every 64-bit id stays exact, and the text stays apart from the quote', async () => {
  const id = fc.bigInt({ min: 1n, max: 2n ** 64n - 1n });
  await fc.assert(
    fc.property(id, id, fc.string({ unit: 'binary' }), (messageId, quotedId, text) => {
      const quote = `{"svr_id":${quotedId},"message_item":{"type":1,"text_item":{"text":"quoted"}}}`;
      const item = `{"type":1,"text_item":${JSON.stringify({ text })},"ref_msg":${quote}}`;
      const json = `{"message_id":${messageId},"from_user_id":"user","item_list":[${item}]}`;
      expect(parseMessage(parseExactJson(json), 'bot', 1)).toMatchObject({
        id: String(messageId),
        text,
        quote: { messageId: String(quotedId), text: 'quoted' },
      });
    }),
    RUNS,
  );
});

test('any group id marks a group', () => {
  expect(parseMessage({ from_user_id: 'user', group_id: '0' }, 'bot', 1)).toMatchObject({ isGroup: true, chatId: '0' });
});

test.each([null, 'text', [], {}, { from_user_id: 'bot', message_type: 2 }])('%j is no message from a user', (raw) => {
  expect(parseMessage(raw, 'bot', 1)).toBeUndefined();
});
