import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AttachmentTooLargeError } from '../../../src/channels/channel.ts';
import { isTrusted } from '../../../src/channels/ilink/addresses.ts';
import { MAX_FILE_BYTES } from '../../../src/channels/ilink/cdn.ts';
import { tempFolder } from '../../support/basics.ts';
import { chatting, connected, never } from './harness.ts';

const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), randomBytes(200_000)]);

function fileWith(bytes: Uint8Array) {
  const path = join(tempFolder(), 'content');
  writeFileSync(path, bytes);
  return path;
}

test.each([
  ['image', 'image', PNG],
  ['video', 'video', randomBytes(4096)],
  ['file', 'file', randomBytes(17)],
  ['file', 'file', Buffer.alloc(0)],
  ['voice', 'file', randomBytes(100)],
] as const)('%s arrives whole as %s (%#)', async (kind, shownAs, bytes) => {
  const { phone, chat, send } = await chatting();
  expect(await send(chat, { kind, path: fileWith(bytes), name: '报告.bin' })).toMatchObject({ outcome: 'sent' });
  expect(phone.view.map((bubble) => [bubble.kind, bubble.bytes?.equals(bytes)])).toEqual([[shownAs, true]]);
});

test('an upload works with only upload_param', async () => {
  const { sim, phone, chat, send } = await chatting();
  sim.faults.uploadParamOnly = true;
  await send(chat, { kind: 'file', path: fileWith(Buffer.from('text')), name: '报告.md' });
  expect(String((await phone.sees('报告.md')).bytes)).toBe('text');
});

test.each([
  ['upload', 'cdn-500', 2, 'sent'],
  ['upload', 'cdn-500', 3, 'rejected'],
  ['upload', 'cdn-no-header', 3, 'unavailable'],
  ['upload', '5xx', 3, 'unavailable'],
  ['upload', 'reset', 1, 'unavailable'],
  ['getuploadurl', 'lost-reply', 1, 'unavailable'],
  ['getuploadurl', 'refuse', 1, 'refused'],
] as const)('%s with %s %d time(s) ends as %s', async (endpoint, mishap, times, outcome) => {
  const { sim, phone, chat, send } = await chatting();
  sim.faults.next(endpoint, mishap, times);
  expect(await send(chat, { kind: 'image', path: fileWith(PNG), name: 'a.png' })).toMatchObject({ outcome });
  expect(phone.view).toHaveLength(outcome === 'sent' ? 1 : 0);
});

test('a missing file, a folder and a huge file are rejected before any upload', async () => {
  const { sim, chat, send } = await chatting();
  const huge = fileWith(Buffer.alloc(0));
  truncateSync(huge, MAX_FILE_BYTES + 1);
  for (const path of [join(tempFolder(), 'gone'), tempFolder(), huge]) {
    expect(await send(chat, { kind: 'file', path, name: 'a' })).toMatchObject({ outcome: 'rejected' });
  }
  expect(sim.calls('getuploadurl')).toEqual([]);
});

test.each(['hex', 'raw', 'aeskey', 'none'] as const)('downloads a picture whose key is %s', async (key) => {
  const { phone, channel, next } = await connected();
  for (const fullUrl of [true, false]) {
    phone.sendImage(PNG, { key, fullUrl });
    const path = join(tempFolder(), 'picture');
    await channel.download((await next()).attachments[0]!, path, never);
    expect(readFileSync(path).equals(PNG)).toBe(true);
  }
});

async function withAttachment() {
  const world = await connected();
  world.phone.sendFile('notes.txt', 'hello');
  return { ...world, attachment: (await world.next()).attachments[0]!, path: join(tempFolder(), 'saved') };
}

test.each(['cdn-500', 'cdn-no-header', 'reset', '403', 'stall'] as const)(
  '%s leaves no file behind',
  async (mishap) => {
    const { sim, channel, attachment, path } = await withAttachment();
    sim.faults.next('download', mishap);
    await expect(channel.download(attachment, path, AbortSignal.timeout(300))).rejects.toThrow(Error);
    expect(existsSync(path)).toBe(false);
  },
);

test('a download never replaces a file', async () => {
  const { channel, attachment, path } = await withAttachment();
  expect(attachment).toMatchObject({ kind: 'file', name: 'notes.txt', bytes: 5 });
  writeFileSync(path, 'mine');
  await expect(channel.download(attachment, path, never)).rejects.toThrow('EEXIST');
  expect(readFileSync(path, 'utf8')).toBe('mine');
});

test('a file over the limit is refused, whether it says so or not', async () => {
  const { sim, phone, channel, attachment, path, next } = await withAttachment();
  const declared = { ...attachment, bytes: MAX_FILE_BYTES + 1 };
  await expect(channel.download(declared, path, never)).rejects.toThrow(AttachmentTooLargeError);
  expect(sim.calls('download')).toEqual([]);
  phone.sendImage(Buffer.alloc(MAX_FILE_BYTES + 1), { key: 'none' });
  await expect(channel.download((await next()).attachments[0]!, path, never)).rejects.toThrow(AttachmentTooLargeError);
  expect(existsSync(path)).toBe(false);
});

test('a link to the file that is not trusted is not followed', async () => {
  const { sim, channel, attachment, path } = await withAttachment();
  const locator = attachment.locator.replace('http://', 'ftp://');
  await expect(channel.download({ ...attachment, locator }, path, never)).rejects.toThrow('not trusted');
  expect(sim.calls('download')).toEqual([]);
});

test.each([
  ['https://idc-2.weixin.qq.com', 'https://relay.example', true],
  ['https://c2c.cdn.wechat.com/x', 'https://relay.example', true],
  ['https://relay.example/c2c', 'https://relay.example', true],
  ['http://127.0.0.1:2', 'http://localhost:1', true],
  ['http://idc-2.weixin.qq.com', 'https://relay.example', false],
  ['https://notweixin.qq.com', 'https://relay.example', false],
  ['https://a.weixin.qq.com@other.example', 'https://relay.example', false],
  ['https://127.0.0.1', 'https://relay.example', false],
  ['http://127.0.0.1.example', 'http://localhost:1', false],
  ['nonsense', 'https://relay.example', false],
])('trust in %s with the base %s is %s', (address, base, trusted) => {
  expect(isTrusted(address, [base])).toBe(trusted);
});
