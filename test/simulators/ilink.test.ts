import { createCipheriv, createDecipheriv, createHash, randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { TestClock } from '../support/clock.ts';
import { IlinkSimulator, type IlinkOptions } from './ilink/simulator.ts';

const REFUSED = { ret: -2, errmsg: 'prepare failed' };
const DEAD = { errcode: -14, errmsg: 'session timeout' };
const KEY = '000102030405060708090a0b0c0d0e0f';

async function setUp(options: IlinkOptions = { burstSends: Infinity }) {
  // So slow that only `advance` moves it.
  const clock = new TestClock({ speed: 1e-6 });
  const sim = await IlinkSimulator.start({ clock, ...options });
  onTestFinished(() => sim.close());
  const phone = sim.phone();
  const headers = {
    'content-type': 'application/json',
    'ilink-app-id': 'bot',
    'ilink-app-clientversion': '132105',
    authorizationtype: 'ilink_bot_token',
    'x-wechat-uin': btoa('1234567890'),
    authorization: `Bearer ${phone.bind().token}`,
  };
  const raw = async (path: string, fields: object = {}) => {
    const body = JSON.stringify({ base_info: { channel_version: '2.4.9' }, ...fields });
    return (await fetch(`${sim.baseUrl}/ilink/bot/${path}`, { method: 'POST', headers, body })).text();
  };
  const post = async (path: string, fields?: object) => JSON.parse((await raw(path, fields)) || 'null');
  const sendItem = (item: object, more = {}) =>
    post('sendmessage', {
      msg: { to_user_id: phone.userId, client_id: randomUUID(), message_type: 2, item_list: [item], ...more },
    });
  const say = (text: string, more = {}) => sendItem({ type: 1, text_item: { text } }, more);
  const qrStatus = async (query: string, host = sim.baseUrl) =>
    JSON.parse(await (await fetch(`${host}/ilink/bot/get_qrcode_status?qrcode=${query}`, { headers })).text());
  return { clock, sim, phone, headers, raw, post, sendItem, say, qrStatus };
}

test('allows no send before a message, ten after each, and none after a day', async () => {
  const { clock, sim, phone, say, post } = await setUp();
  expect(await say('first')).toEqual(REFUSED);
  expect((await post('getconfig', { ilink_user_id: phone.userId })).ret).toBe(-4);
  phone.send('a');
  phone.send('b');
  for (let count = 1; count <= 11; count++) await say(`send ${count}`);
  expect(phone.texts.at(-1)).toBe('send 10');
  const { typing_ticket } = await post('getconfig', { ilink_user_id: phone.userId });
  await post('sendtyping', { ilink_user_id: phone.userId, typing_ticket, status: 1 });
  expect(phone.typing).toBe(true);
  phone.send('c');
  expect(await say('x'.repeat(4001))).toEqual(REFUSED);
  expect((await say('x', { to_user_id: 'nobody' })).ret).toBe(-3);
  await clock.advance(DAY_MS);
  expect(await say('late')).toEqual(REFUSED);
  expect(sim.refusals).toEqual(['no-conversation', 'sends-used', 'too-long', 'no-conversation']);
});

test('a third send in a second blocks the bot for a minute', async () => {
  const { clock, phone, say } = await setUp({});
  phone.send('hi');
  for (const text of ['1', '2', '3']) await say(text);
  await clock.advance(MINUTE_MS - 1);
  await say('4');
  await clock.advance(1);
  await say('5');
  expect(phone.texts).toEqual(['1', '2', '5']);
});

test('a send whose reply was lost can be repeated for free, and is seen once', async () => {
  const { sim, phone, say } = await setUp();
  phone.send('hi');
  sim.faults.next('sendmessage', 'lost-reply');
  await expect(say('once', { client_id: 'same' })).rejects.toThrow('fetch failed');
  expect(await say('once', { client_id: 'same' })).toHaveProperty('message_id');
  expect(phone.sendsLeft).toBe(9);
  await phone.sees('once');
  await expect(phone.sees('once', { timeoutMs: 1 })).rejects.toThrow('bot: "once"');
});

test('voice, progress, dropped and held sends are charged and unseen', async () => {
  const { sim, phone, say, sendItem } = await setUp();
  phone.send('hi');
  expect([await sendItem({ type: 3 }), await sendItem({ type: 11 })]).toEqual([{}, null]);
  sim.faults.silentDrop = true;
  expect(await say('dropped')).toEqual({ ret: 0 });
  sim.faults.clear();
  sim.faults.holdDelivery = true;
  await say('held');
  expect([phone.view, phone.sendsLeft]).toEqual([[], 6]);
  sim.releaseHeld();
  expect(phone.texts).toEqual(['held']);
});

test('ids collide when rounded, and only duplicates share a creation time', async () => {
  const { phone, raw } = await setUp();
  const first = phone.send('yes', { duplicate: 'no-id' });
  phone.send('yes', { quote: first });
  const text = await raw('getupdates');
  expect(text).toContain(`"message_id":${first.id},`);
  const [original, duplicate, second] = JSON.parse(text).msgs;
  expect(second.message_id).toBe(original.message_id);
  expect(duplicate).toEqual({ ...original, message_id: undefined });
  expect(second.create_time_ms).toBeGreaterThan(original.create_time_ms);
  expect(second.item_list[0].ref_msg.message_item).toMatchObject({ type: 0, msg_id: first.id });
});

test('one of two pollers gets a message, and a new binding ends the other', async () => {
  const { sim, phone, post } = await setUp();
  const polls = [post('getupdates'), post('getupdates')];
  await expect.poll(() => sim.openPolls).toBe(2);
  expect(sim.overlappingPolls).toHaveLength(1);
  phone.send('hi');
  expect((await Promise.race(polls)).msgs).toHaveLength(1);
  phone.bind();
  expect(await Promise.all(polls)).toContainEqual(DEAD);
});

test('records breaches of the protocol', async () => {
  const { sim, headers, post } = await setUp();
  await post('msg/notifystart');
  expect(sim.violations).toEqual([]);
  headers['ilink-app-id'] = '';
  await post('msg/notifystart', { base_info: { channel_version: '0.1.0' } });
  await fetch(`${sim.cdnBaseUrl}/upload`, { method: 'POST', headers, body: new Blob(['a']).stream(), duplex: 'half' });
  expect(sim.violations).toEqual(
    ['App-Id', 'channel_version', 'token', 'chunked'].map((word) => expect.stringContaining(word)),
  );
  headers.authorizationtype = '';
  expect(await post('getupdates')).toEqual(DEAD);
});

test('checks an upload, and shows it only with the right reference and key', async () => {
  const { phone, post, sendItem } = await setUp();
  phone.send('hi');
  const cipher = createCipheriv('aes-128-ecb', Buffer.from(KEY, 'hex'), null);
  const body = Buffer.concat([cipher.update('hello'), cipher.final()]);
  const rawfilemd5 = createHash('md5').update('hello').digest('hex');
  const upload = async (wrong = {}) => {
    const fields = { filekey: KEY, aeskey: KEY, media_type: 3, rawsize: 5, filesize: 16, rawfilemd5, ...wrong };
    const { upload_full_url } = await post('getuploadurl', { to_user_id: phone.userId, ...fields });
    return fetch(upload_full_url, { method: 'POST', body });
  };
  for (const wrong of [{ rawsize: 6 }, { filesize: 5 }, { rawfilemd5: KEY }, { media_type: 4 }, { media_type: 1 }]) {
    expect((await upload(wrong)).status).toBe(500);
  }
  const reference = (await upload()).headers.get('x-encrypted-param');
  const sendFile = (encrypt_query_param: string | null, aes_key: string) =>
    sendItem({ type: 4, file_item: { file_name: 'a.txt', len: '5', media: { encrypt_query_param, aes_key } } });
  await sendFile('wrong', btoa(KEY));
  await sendFile(reference, Buffer.from(KEY, 'hex').toString('base64'));
  await sendFile(reference, btoa(KEY));
  expect(phone.view).toMatchObject([{ broken: true }, { fileName: 'a.txt', bytes: Buffer.from('hello') }]);
});

test('serves inbound media encrypted', async () => {
  const { phone, post } = await setUp();
  phone.sendFile('../a.txt', 'hello', { key: 'raw' });
  const { media } = (await post('getupdates')).msgs[0].item_list[0].file_item;
  const decipher = createDecipheriv('aes-128-ecb', Buffer.from(media.aes_key, 'base64'), null);
  const bytes = Buffer.from(await (await fetch(media.full_url)).arrayBuffer());
  expect(Buffer.concat([decipher.update(bytes), decipher.final()]).toString()).toBe('hello');
});

test('a login passes a redirect and a PIN, and names another host', async () => {
  const { sim, phone, post, qrStatus } = await setUp();
  const { qrcode, qrcode_img_content } = await post('get_bot_qrcode?bot_type=3');
  const waiting = qrStatus(qrcode);
  const { pin } = await phone.scan(qrcode_img_content, { pin: true, redirect: true });
  const host = `http://${(await waiting).redirect_host}`;
  expect(await qrStatus(`${qrcode}&verify_code=${Number(pin)}`, host)).toEqual({ status: 'need_verifycode' });
  expect(await qrStatus(`${qrcode}&verify_code=${pin}`, host)).toEqual({ status: 'scaned' });
  expect(await qrStatus(qrcode, host)).toMatchObject({ bot_token: expect.any(String), baseurl: sim.accountUrl });
  expect(await post('getupdates')).toEqual(DEAD);
});

test('a login can expire, be blocked, or turn out to be bound already', async () => {
  const { clock, phone, post, qrStatus } = await setUp({ pinTries: 1 });
  const issue = async (fields = {}) => (await post('get_bot_qrcode?bot_type=3', fields)).qrcode;
  const stale = await issue();
  await clock.advance(2 * MINUTE_MS);
  expect(await qrStatus(stale)).toEqual({ status: 'expired' });
  const guarded = await issue();
  await phone.scan(undefined, { pin: true });
  expect(await qrStatus(`${guarded}&verify_code=1`)).toEqual({ status: 'verify_code_blocked' });
  const known = await issue({ local_token_list: [phone.credentials?.token] });
  await phone.scan();
  expect([await qrStatus(known), await qrStatus(known)]).toEqual([{ status: 'scaned' }, { status: 'binded_redirect' }]);
});

test('messages outlast broken polls and downtime, and a batch can come again', async () => {
  const { sim, phone, raw, post } = await setUp();
  phone.send('hi');
  sim.faults.next('getupdates', '5xx');
  sim.faults.next('getupdates', 'reset');
  expect(await raw('getupdates')).toContain('<html>');
  await expect(raw('getupdates')).rejects.toThrow('fetch failed');
  sim.faults.down = true;
  await expect(raw('getupdates')).rejects.toThrow('fetch failed');
  sim.faults.clear();
  const { msgs } = await post('getupdates');
  expect(msgs).toHaveLength(1);
  sim.replayLastBatch();
  expect((await post('getupdates')).msgs).toEqual(msgs);
});

test('an idle poll ends empty after 18 seconds', async () => {
  const { clock, sim, post } = await setUp();
  const poll = post('getupdates');
  await expect.poll(() => sim.openPolls).toBe(1);
  await clock.advance(18_000);
  expect(await poll).toEqual({ msgs: [], sync_buf: expect.any(String), get_updates_buf: expect.any(String) });
});
