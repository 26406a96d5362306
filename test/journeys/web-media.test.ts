import { expect, test } from 'vitest';
import { startToolWorld } from './plugins-support.ts';

const speaking = { settings: { 'speech.model': 'sim/speech', 'speech.instructions': 'Slowly' }, speed: 10 };
const say = (text: string) => ({ toolCalls: [{ name: 'send_voice', args: { text } }] });

test('a picture reaches the phone by itself, after a rate limit', async () => {
  const { model, phone, use } = await startToolWorld({ settings: { imageModel: 'sim/image' } });
  model.failNext('images/generations', { status: 429 });
  expect(await use('generate_image', { prompt: 'a cat' })).toContain('on its way');
  expect((await phone.sees(({ kind }) => kind === 'image')).bytes).toEqual(model.media.image);
  expect(model.otherRequests.map(({ body }) => body)).toEqual(Array(2).fill({ model: 'image', prompt: 'a cat' }));
});

test('a picture given as an address is downloaded without the key, and must be a picture', async () => {
  const { model, phone, use, web, configure, secrets, window } = await startToolWorld();
  const providers = [...window.settings.get('providers'), { id: 'art', baseUrl: `${web.url}/v1` }];
  await secrets.set('provider.art.key', 'art-key');
  configure({ providers, imageModel: 'art/painter' });
  web.routes['/v1/images/generations'] = { body: JSON.stringify({ data: [{ url: `${web.url}/cat` }] }) };
  web.routes['/cat'] = { body: 'Expired' };
  expect(await use('generate_image', { prompt: 'a cat' })).toContain('holds no picture');
  web.routes['/cat'] = { body: model.media.image };
  await use('generate_image', { prompt: 'a cat' });
  expect((await phone.sees(({ kind }) => kind === 'image')).bytes).toEqual(model.media.image);
  expect(web.requests.slice(-2).map(({ request }) => request.headers.authorization)).toEqual([
    'Bearer art-key',
    undefined,
  ]);
});

test('speech comes as an audio file in place of the text, for that turn only', async () => {
  const { model, phone, ask, idle } = await startToolWorld(speaking);
  model.reply(say('晚安'), 'Written answer.');
  phone.send('say good night');
  expect(await phone.sees()).toMatchObject({ kind: 'file', fileName: 'voice.mp3', bytes: model.media.speech });
  expect(model.otherRequests[0]?.body).toEqual({
    model: 'speech',
    input: '晚安',
    voice: 'alloy',
    instructions: 'Slowly',
  });
  await idle();
  model.reply('Next answer.');
  expect(await ask('and now?')).toBe('Next answer.');
  expect(phone.texts).not.toContain('Written answer.');
});

test('speech that fails or is too long falls back to the text', async () => {
  const { model, use } = await startToolWorld(speaking);
  model.failNext('audio/speech', { status: 500 });
  expect(await use('send_voice', { text: 'hi' })).toContain('give your whole reply as text');
  expect(await use('send_voice', { text: '长'.repeat(201) })).toContain('limited to 200');
  expect(model.otherRequests).toHaveLength(1);
});

test('speech that WeChat does not take arrives as words', async () => {
  const { model, phone, sim } = await startToolWorld({ ...speaking, speed: 50 });
  sim.faults.next('upload', 'cdn-500', 100);
  model.reply(say('Good night'), 'Written answer.');
  phone.send('say good night');
  await phone.sees('Good night', { timeoutMs: 20_000 });
});

test('an audio file is sent while speech is off, and the text still follows', async () => {
  const { use, phone, model, toolNames } = await startToolWorld();
  await use('write_file', { path: 'song.mp3', content: 'ID3 song' });
  await use('send_voice', { path: 'song.mp3' });
  expect((await phone.sees(({ kind }) => kind === 'file')).fileName).toBe('song.mp3');
  expect(await toolNames()).toContain('send_voice');
  expect(model.otherRequests).toEqual([]);
});

test('speech does not hide that routing has entered a project', async () => {
  const projects = { shop: { 'refund-flow.ts': '' } };
  const { ask, model, phone } = await startToolWorld({ projects, settings: { 'speech.model': 'sim/speech' } });
  await ask('/route warm up');
  model.reply({ toolCalls: [{ name: 'send_voice', args: { text: 'It is fine' } }] }, 'Said it.');
  phone.send('check refund-flow.ts');
  expect((await phone.sees('Said it.')).text).toMatch(/shop[^]*\/home/);
});
