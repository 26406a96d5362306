import { encode } from 'silk-wasm';
import { expect, test } from 'vitest';
import { SECOND_MS } from '../../src/base/clock.ts';
import { startWorld } from './world.ts';

test('the owner scans, writes and gets one answer with a footer', async () => {
  const { phone, model, ask, log } = await startWorld();
  model.reply({ reasoning: 'private thoughts', text: '<think>more thoughts</think>Hello from the model.' });
  expect(await ask('你好')).toMatch(/^Hello from the model\.\n\n— sim\/chat · \d+ tokens$/);
  expect(phone.view).toHaveLength(1);
  expect(model.requests[0]?.lastUserText).toContain('你好');
  const lines = log.lines.filter((line) => !line.startsWith('debug')).join('\n');
  expect(lines).toContain('Message 1: answered');
  expect(lines).not.toContain('你好');
  expect(log.lines.join('\n')).not.toContain(phone.credentials!.token);
});

test('the request for 你好 is under 8 kB, and the next one starts with the same bytes', async () => {
  const { model, ask } = await startWorld({ projects: { shop: {}, blog: {} }, settings: { language: 'zh' } });
  await ask('你好');
  await ask('再见');
  const [first, second] = model.requests.map(({ body }) => body as { messages: object[]; tools: object[] });
  expect(Buffer.byteLength(JSON.stringify(first))).toBeLessThan(8000);
  expect(JSON.stringify(second!.tools)).toBe(JSON.stringify(first!.tools));
  expect(JSON.stringify(second!.messages.slice(0, first!.messages.length))).toBe(JSON.stringify(first!.messages));
});

test('the Daily session keeps its context across a restart', async () => {
  const world = await startWorld();
  await world.ask('my cat is called Mochi');
  await world.restart();
  await world.ask('what is she called?');
  expect(JSON.stringify(world.model.requests.at(-1)?.messages)).toContain('my cat is called Mochi');
});

test('typing shows for as long as the turn runs', async () => {
  const { phone, model } = await startWorld();
  const gate = Promise.withResolvers<void>();
  model.reply({ wait: gate.promise, text: 'done' });
  phone.send('go');
  await expect.poll(() => phone.typing).toBe(true);
  gate.resolve();
  await phone.sees('done');
  await expect.poll(() => phone.typing).toBe(false);
});

test.for(['id', 'inline', 'svr-id'] as const)('a quote in the %s form reaches the model', async (quoteForm) => {
  const { phone, model, idle } = await startWorld();
  model.reply('The capital is Canberra.');
  const question = phone.send('what is the capital?');
  const answer = await phone.sees('Canberra');
  await idle();
  phone.send('why?', { quote: answer, quoteForm });
  expect((await model.nextRequest(({ lastUserText }) => lastUserText.endsWith('why?'))).lastUserText).toContain(
    'Canberra',
  );
  phone.send('again', { quote: question, quoteForm });
  expect((await model.nextRequest(({ lastUserText }) => lastUserText.endsWith('again'))).lastUserText).toContain(
    'what is the capital?',
  );
});

test('a quote with no content is said to be unknown, and a partial quote is cut to its selection', async () => {
  const { phone, model } = await startWorld();
  const first = phone.send('apples, pears and plums');
  await phone.sees('plums');
  phone.send('these', { quote: first, selection: 'pears' });
  const partial = await model.nextRequest(({ lastUserText }) => lastUserText.endsWith('these'));
  expect(partial.lastUserText).toContain('pears');
  expect(partial.lastUserText).not.toContain('apples');
  await phone.sees('these');
  phone.send('this', { quote: first, quoteForm: 'type-8' });
  expect((await model.nextRequest(({ lastUserText }) => lastUserText.endsWith('this'))).lastUserText).toContain(
    'no longer known',
  );
});

test('a voice transcript is heard, and voice without one gets a plain reply or the transcription model', async () => {
  const { phone, model, configure } = await startWorld();
  phone.sendVoice(Buffer.from('audio'), { transcript: '明天天气' });
  await phone.sees('明天天气');
  phone.sendVoice(Buffer.from('audio'));
  await phone.sees('came without text');
  expect(model.requests).toHaveLength(1);
  configure({ transcriptionModel: 'sim/transcription' });
  phone.sendVoice((await encode(Buffer.alloc(24_000), 24_000)).data);
  await phone.sees('sim/chat');
  expect(model.otherRequests).toHaveLength(1);
});

test('a bare link is held until the user says what to do with it', async () => {
  const { model, ask, configure } = await startWorld();
  expect(await ask('https://example.com/post?id=1')).toContain('Tell me what to do');
  expect(model.requests).toHaveLength(0);
  await ask('sum it up');
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify(model.requests[0]?.messages)).toMatch(/example\.com\/post.*sum it up/);
  configure({ 'reply.holdLinks': false });
  expect(await ask('https://example.com/other')).toContain('sim/chat');
});

test('duplicates are dropped, but a user who writes 好 twice is heard twice', async () => {
  const { phone, model, idle } = await startWorld();
  const message = phone.send('好');
  await phone.sees('好');
  for (const kind of ['same-id', 'new-id', 'no-id'] as const) phone.duplicate(message, kind);
  await idle();
  expect(model.requests).toHaveLength(1);
  phone.send('好');
  await phone.sees('好');
  expect(model.requests).toHaveLength(2);
});

test('no model, a wrong key and an unreadable message each get one plain sentence', async () => {
  const { phone, model, ask, configure } = await startWorld({ settings: { model: '' } });
  expect(await ask('hi')).toContain('No model is set up yet');
  configure({ model: 'sim/chat' });
  model.apiKey = 'the-right-key';
  expect(await ask('hi')).toMatch(/key.*Set Up Model/);
  phone.sendItem();
  await phone.sees('cannot read this kind');
  expect(phone.view).toHaveLength(3);
});

test('three photos and a sentence make one turn, and a lone file goes by itself after a pause', async () => {
  const { phone, model, clock } = await startWorld({ settings: { model: 'sim/vision' }, speed: 1 });
  const png = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  );
  for (let count = 0; count < 3; count++) phone.sendImage(png);
  phone.send('which is best?');
  await phone.sees('which is best?');
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify(model.requests[0]?.body).match(/data:image\/png/g)).toHaveLength(3);

  phone.sendFile('notes.txt', 'remember the milk');
  await expect.poll(() => clock.advance(5 * SECOND_MS).then(() => model.requests.length)).toBe(2);
  expect(model.requests[1]?.lastUserText).toContain('notes.txt');
});

test("an answer that hits the model's length limit says so", async () => {
  const { model, ask } = await startWorld();
  model.reply({ text: 'It began well', truncated: true });
  expect(await ask('write')).toMatch(/^It began well\n\nThe answer was cut off/);
});

test('pausing stops the polling, and resuming fetches what waited', async () => {
  const { phone, sim, configure, api } = await startWorld();
  configure({ enabled: false });
  await expect.poll(() => sim.openPolls).toBe(0);
  expect(await api.state()).toMatchObject({ paused: true, account: { loggedIn: true } });
  phone.send('while paused');
  configure({ enabled: true });
  await phone.sees('while paused');
});
