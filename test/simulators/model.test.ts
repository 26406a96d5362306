import { expect, onTestFinished, test } from 'vitest';
import { ModelSimulator, type ModelOptions } from './model/simulator.ts';

const user = (content: unknown) => ({ role: 'user', content });
const readCall = { id: 'c1', name: 'read_file', args: { path: 'a.txt' } };
const call = { id: 'c1', type: 'function', function: { name: 'read_file', arguments: '{}' } };
const calling = { role: 'assistant', content: null, tool_calls: [call] };
const result = { role: 'tool', tool_call_id: 'c1', content: 'contents' };

async function setUp(options: ModelOptions = {}) {
  const model = await ModelSimulator.start({ apiKey: 'key', ...options });
  onTestFinished(() => model.close());
  const post = (path: string, body: object, headers: object = { authorization: 'Bearer key' }) =>
    fetch(model.baseUrl + path, { method: 'POST', headers: { ...headers }, body: JSON.stringify(body) });
  const chat = (messages: object[], more = {}) => post('/chat/completions', { model: 'chat', messages, ...more });
  const claude = (messages: object[], more = {}) =>
    post(
      '/messages',
      { model: 'thinking', max_tokens: 9, messages, ...more },
      { 'x-api-key': 'key', 'anthropic-version': '2023-06-01' },
    );
  return { model, post, chat, claude };
}

const json = async (response: Promise<Response>) => JSON.parse(await (await response).text());
const status = async (response: Promise<Response>) => (await response).status;
const events = async (response: Promise<Response>) =>
  [...(await (await response).text()).matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data!));

test('answers from the queue, then from the script, then with an echo', async () => {
  const { model, chat } = await setUp();
  model.reply('queued').script = ({ lastUserText }) => (lastUserText === 'b' ? 'scripted' : undefined);
  const answers = [];
  for (const text of ['a', 'b', 'c']) answers.push((await json(chat([user(text)]))).choices[0].message.content);
  expect(answers).toEqual(['queued', 'scripted', 'c']);
});

test('rejects what real providers reject, and spends no step on it', async () => {
  const { model, post, chat } = await setUp({ models: [{ id: 'chat', contextWindow: 100 }] });
  model.reply('kept');
  expect(await status(post('/chat/completions', { model: 'chat', messages: [user('a')] }, {}))).toBe(401);
  expect(await status(chat([user('a')], { model: 'other' }))).toBe(404);
  expect(await status(fetch(`${model.origin}/models`))).toBe(404);
  await chat([user('a'), result]);
  await chat([user('a'), calling, user('b')]);
  await chat([user([{ type: 'image_url', image_url: { url: 'data:,' } }])]);
  await chat([user('长'.repeat(101))]);
  expect(model.rejections.slice(3)).toEqual(
    ['answers no call', 'without a result', 'image', 'context length'].map((words) =>
      expect.objectContaining({ status: 400, message: expect.stringContaining(words) }),
    ),
  );
  expect(model.pendingSteps).toBe(1);
});

test('a thinking model wants its reasoning back', async () => {
  const { model, chat } = await setUp();
  model.reply({ reasoning: 'hm', toolCalls: [readCall] });
  const thinking = { model: 'thinking' };
  const { message } = (await json(chat([user('a')], thinking))).choices[0];
  expect(await status(chat([user('a'), calling, result], thinking))).toBe(400);
  expect(await status(chat([user('a'), message, result], thinking))).toBe(200);
  expect(model.requests.at(-1)?.toolResults).toEqual([{ id: 'c1', name: 'read_file', text: 'contents' }]);
});

test('Anthropic wants its thinking back, signed', async () => {
  const { model, claude } = await setUp();
  model.reply({ toolCalls: [readCall] });
  const [thought, use] = (await json(claude([user('a')]))).content;
  const sendBack = (...content: object[]) =>
    status(claude([user('a'), { role: 'assistant', content }, user([{ type: 'tool_result', tool_use_id: 'c1' }])]));
  expect(await sendBack(use)).toBe(400);
  expect(await sendBack({ ...thought, signature: 'forged' }, use)).toBe(400);
  expect(await sendBack(thought, use)).toBe(200);
});

test('an Anthropic stream numbers and closes its blocks', async () => {
  const { model, claude } = await setUp();
  model.reply({ text: 'Reading.', toolCalls: [readCall] });
  const stream = await events(claude([user('a')], { stream: true }));
  const edges = stream
    .filter(({ type }) => /block_st/.test(type))
    .map((edge) => `${edge.index} ${edge.content_block?.type ?? 'end'}`);
  expect(edges).toEqual(['0 thinking', '0 end', '1 text', '1 end', '2 tool_use', '2 end']);
  expect(JSON.parse(stream.map(({ delta }) => delta?.partial_json ?? '').join(''))).toEqual(readCall.args);
});

test('a stream waits at a gate, and can break after it', async () => {
  const { model, chat } = await setUp();
  const gate = Promise.withResolvers<void>();
  model.reply({ chunks: ['early', gate.promise, 'late'], reset: true });
  const response = await chat([user('a')], { stream: true });
  let received = '';
  const reading = response.body!.pipeTo(
    new WritableStream({ write: (bytes) => void (received += Buffer.from(bytes).toString()) }),
  );
  await expect.poll(() => received).toContain('early');
  expect(received).not.toContain('late');
  gate.resolve();
  await expect(reading).rejects.toThrow('terminated');
});

test('garbles tool calls on demand', async () => {
  const { model, chat } = await setUp();
  model.reply({ toolCalls: [readCall], garble: ['no-index', 'no-id', 'name-split', 'arguments-object'] });
  const stream = await events(chat([user('a')], { stream: true }));
  expect(stream.flatMap(({ choices }) => choices[0].delta.tool_calls ?? [])).toEqual([
    { type: 'function', function: { name: 'rea', arguments: '' } },
    { function: { name: 'd_f', arguments: '' } },
    { function: { name: 'ile', arguments: '' } },
    { function: { arguments: readCall.args } },
  ]);
});

test('serves embeddings, speech, pictures and transcripts under another prefix', async () => {
  const { model, post } = await setUp({ prefix: '/api/v4' });
  expect((await json(post('/embeddings', { model: 'embedding', input: ['a', 'b'] }))).data).toHaveLength(2);
  expect(await status(post('/audio/speech', { model: 'speech', input: 'a', voice: 'v' }))).toBe(200);
  const { data } = await json(post('/images/generations', { model: 'image', prompt: 'a' }));
  expect(Buffer.from(data[0].b64_json, 'base64')).toEqual(model.media.image);
  const transcribe = (audio: string) => {
    const body = new FormData();
    body.set('model', 'transcription');
    body.set('file', new Blob([audio]), 'voice.wav');
    return fetch(`${model.baseUrl}/audio/transcriptions`, {
      method: 'POST',
      headers: { authorization: 'Bearer key' },
      body,
    });
  };
  expect(await json(transcribe('RIFF'))).toEqual({ text: model.media.transcript });
  expect(await status(transcribe('\x02#!SILK_V3'))).toBe(400);
});
