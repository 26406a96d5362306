import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { ToolCallStream } from '../../src/models/apis/tool-call-stream.ts';
import { serveLoopback } from '../simulators/loopback.ts';
import type { Garble } from '../simulators/model/step.ts';
import { assistant, result, setUp, user } from './support.ts';

const SEED = 20_270_102;
const GARBLES: Garble[] = [
  'no-index',
  'no-id',
  'name-repeated',
  'name-split',
  'arguments-repeated',
  'arguments-object',
];
const anyCalls = fc.array(
  fc.record({
    name: fc.constantFrom('read_file', 'run_command', 'recall'),
    args: fc.dictionary(
      fc.constantFrom('path', 'content'),
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant({ a: {} })),
      {
        noNullPrototype: true,
      },
    ),
  }),
  { minLength: 1, maxLength: 3 },
);
const parsed = (calls: { name: string; arguments: string }[]) =>
  calls.map(({ name, arguments: json }) => ({ name, args: JSON.parse(json) }));
const event = (delta: object, finish?: string) =>
  `data: ${JSON.stringify({ choices: [{ delta, finish_reason: finish }] })}\r\n\r\n`;

/** A server that writes exactly the given pieces, for framing that the simulator never produces. */
async function rawServer() {
  const wire = { type: 'text/event-stream', pieces: [] as (string | Buffer)[], ends: true, lastBody: '' };
  const raw = await serveLoopback(async ({ response, body }) => {
    wire.lastBody = body.toString();
    response.writeHead(200, { 'content-type': wire.type });
    for (const piece of wire.pieces) {
      response.write(piece);
      await setImmediate();
    }
    if (wire.ends) response.end();
  });
  onTestFinished(() => raw.close());
  return { wire, ...(await setUp({ providers: [{ id: 'sim', baseUrl: raw.url }] })) };
}

test.each(['sim/chat', 'ant/chat'])('%s: calls are understood however they are garbled', async (ref) => {
  const { ask, server } = await setUp({ model: ref });
  const understood = fc.property(anyCalls, fc.subarray(GARBLES), async (toolCalls, garble) => {
    server.reply({ text: '看一下', toolCalls, garble });
    const reply = await ask();
    expect(parsed(reply.toolCalls)).toEqual(toolCalls);
    expect(reply).toMatchObject({ text: '看一下', usage: { inputTokens: server.requests.at(-1)?.inputTokens } });
  });
  await fc.assert(understood, { seed: SEED, numRuns: 200 });
});

const piece = (index: number | undefined, id: string, name: string, input: string) => ({
  index,
  id,
  function: { name, arguments: input },
});

test.each([
  ['an index that never rises', [piece(0, 'x', 'f', '{"a":1}'), piece(0, 'y', 'f', '{"a":2}')], [1, 2]],
  ['one id for all', [piece(0, 'x', 'f', '{"a":1}'), piece(1, 'x', 'f', '{"a":2}')], [1, 2]],
  ['a new id in each piece', [piece(1, 'x', 'f', '{"a"'), piece(1, 'y', 'f', ':1}')], [1]],
  ['growing snapshots', [piece(0, 'x', 'f', '{"a"'), piece(0, '', '', '{"a":1}')], [1]],
  ['an empty object first', [piece(0, 'x', 'f', '{}'), piece(0, '', '', '{"a":1}')], [1]],
  ['arguments encoded twice', [piece(0, 'x', 'f', JSON.stringify('{"a":1}'))], [1]],
  ['interleaving', [piece(0, 'x', 'f', '{"a":'), piece(1, 'y', 'f', '{"a":2}'), piece(0, '', '', '1}')], [1, 2]],
])('%s is understood', (_, pieces, values) => {
  const stream = new ToolCallStream();
  for (const each of pieces) stream.add(each);
  expect(parsed(stream.calls())).toEqual(values.map((a) => ({ name: 'f', args: { a } })));
});

test('arguments that were cut short are not guessed at', () => {
  const stream = new ToolCallStream();
  for (const each of [piece(0, 'x', 'f', '{"inner":'), piece(0, '', '', '{"a":1}')]) stream.add(each);
  expect(stream.calls()[0]?.arguments).toBe('{"inner":{"a":1}');
});

test('a stream may be split at any byte', async () => {
  const { ask, wire } = await rawServer();
  const bytes = Buffer.from(
    `\ufeff${event({ content: '你好👋' })}: waiting\r\n\r\n${event({ content: '世界' }, 'stop').trimEnd()}`,
  );
  const splits = fc.property(fc.uniqueArray(fc.nat(bytes.length), { maxLength: 20 }), async (cuts) => {
    wire.pieces = [0, ...cuts.sort((a, b) => a - b)].map((start, index) => bytes.subarray(start, cuts[index]));
    expect((await ask()).text).toBe('你好👋世界');
  });
  await fc.assert(splits, { seed: SEED });
});

test('the answer does not wait for a server to hang up', async () => {
  const { ask, wire } = await rawServer();
  Object.assign(wire, { pieces: [event({ content: 'hi' }), 'data: [DONE]\n\n'], ends: false });
  expect((await ask()).text).toBe('hi');
});

test('a server that does not stream is understood', async () => {
  const { ask, wire } = await rawServer();
  Object.assign(wire, { type: 'application/json', pieces: ['{"choices":[{"message":{"content":"hi"}}]}'] });
  expect((await ask()).text).toBe('hi');
});

test('fields that only the provider knows go back whole', async () => {
  const { ask, wire } = await rawServer();
  const slice = (fields: object) =>
    event({ reasoning_details: [{ type: 'reasoning.text', index: 0, format: 'v1', ...fields }] });
  const extra_content = { google: { thought_signature: 'signed' } };
  wire.pieces = [
    slice({ text: 'One ' }),
    slice({ text: 'two', signature: 's' }),
    event({ tool_calls: [{ ...piece(0, 'x', 'f', '{}'), extra_content }] }, 'tool_calls'),
  ];
  const step = await ask();
  await ask({ history: [user('go'), { ...assistant(''), ...step }, result('x')] });
  expect(JSON.parse(wire.lastBody).messages[2]).toMatchObject({
    reasoning_details: [{ type: 'reasoning.text', index: 0, format: 'v1', text: 'One two', signature: 's' }],
    tool_calls: [{ id: 'x', extra_content }],
  });
});
