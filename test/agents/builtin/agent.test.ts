import { describe, expect, test } from 'vitest';
import { ShutdownError } from '../../../src/agents/shutdown.ts';
import { HOUR_MS } from '../../../src/base/clock.ts';
import { timeStamp } from '../../../src/text/stamp.ts';
import { assistant, call, result, user } from '../../models/support.ts';
import { setUpAgent } from './support.ts';

const reads = (...ids: string[]) => ({
  toolCalls: ids.map((id) => ({ id, name: 'read_file', args: { path: 'a.ts' } })),
});

test.each(['sim/thinking', 'ant/thinking'])('%s works through tools to an answer', async (model) => {
  const { run, server, stored } = await setUpAgent([user('fix it')], { model });
  server.reply(reads('a', 'b'), 'Fixed.');
  const answer = await run();
  const inputTokens = server.requests.reduce((sum, request) => sum + request.inputTokens, 0);
  expect(answer).toMatchObject({ text: 'Fixed.', model, usage: { inputTokens } });
  expect(stored().map(({ type }) => type)).toEqual(['user', 'assistant', 'tool-result', 'tool-result', 'assistant']);
  expect(server.rejections).toEqual([]);
});

test('reasoning and echoed stamps are never passed on', async () => {
  const { run, server, texts } = await setUpAgent([user('hi')]);
  server.reply({ chunks: ['<thi', 'nk>secret', `</think>${timeStamp(0)} 你`, '好'], paceMs: 1 });
  expect((await run()).text).toBe('你好');
  expect(texts.at(-1)).toBe('你好');
  expect(texts.filter((text) => !'你好'.startsWith(text))).toEqual([]);
});

test('repeated and missing call ids become unique', async () => {
  const { run, server, executed } = await setUpAgent([user('go')]);
  server.reply(reads('a', 'a'), reads('a'), { ...reads('b'), garble: 'no-id' }, 'Done.');
  await run();
  expect(new Set(executed.map(({ id }) => id).filter(Boolean)).size).toBe(4);
});

test('calls past the limit of a step are refused', async () => {
  const { run, server, executed } = await setUpAgent([user('go')]);
  server.reply(reads(...Array.from({ length: 101 }, (_, index) => `call${index}`)), 'Done.');
  await run();
  expect(executed).toHaveLength(100);
  expect(server.requests[1]?.messages.at(-1)?.text).toContain('100 calls at most');
});

test('messages sent meanwhile arrive after the results of the step', async () => {
  const { run, server, transcript } = await setUpAgent([user('go')]);
  server.reply(reads('a', 'b'), 'Done.');
  await run({ takeNewMessages: async () => transcript.append(user('also this')) });
  expect(server.requests[1]?.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'tool', 'user']);
});

test('a failover in mid-turn repeats no tool call', async () => {
  const { run, server, executed } = await setUpAgent([user('go')], { fallbackModels: ['ant/chat'] });
  server.reply(reads('a'), { ...reads('b'), reset: true }, reads('c'), 'Done.');
  expect(await run()).toMatchObject({ model: 'ant/chat' });
  expect(executed.map(({ id }) => id)).toEqual(['a', 'c']);
});

test('a late message comes with the current time', async () => {
  const { run, server } = await setUpAgent([user('go', { at: Date.now() - HOUR_MS })]);
  await run();
  expect(server.requests[0]?.lastUserText).toMatch(/\] go\n\n\(It is now \[/);
});

describe('resuming', () => {
  test('a stored answer needs no model', async () => {
    const { run, server } = await setUpAgent([user('go'), assistant('Done.')]);
    expect(await run()).toMatchObject({ text: 'Done.', model: 'sim/chat' });
    expect(server.requests).toEqual([]);
  });

  test('only calls without a result are executed', async () => {
    const { run, executed } = await setUpAgent([user('go'), assistant('', [call('a'), call('b')]), result('a')]);
    await run();
    expect(executed).toEqual([call('b')]);
  });

  test('calls left open before a later message are never run', async () => {
    const { run, executed, server } = await setUpAgent([user('go'), assistant('', [call('a')]), user('never mind')]);
    await run();
    expect(executed).toEqual([]);
    expect(server.requests[0]?.toolResults[0]?.text).toContain('not run');
  });
});

describe('limits', () => {
  test('at the step limit the model must answer, and its calls are not run', async () => {
    const { run, server, executed } = await setUpAgent([user('go')], { 'turn.maxSteps': 2 });
    server.reply(reads('a'), reads('b'), { ...reads('c'), text: 'Half done.' });
    expect((await run()).text).toBe('Half done.');
    expect(executed).toHaveLength(2);
    expect(server.requests.map(({ body }) => body.tool_choice)).toEqual([undefined, undefined, 'none']);
  });

  test.each([{}, reads('b'), { error: { status: 500 } }])(
    'out of time, %j gives a report of the work',
    async (last) => {
      const { run, server, tool, stored } = await setUpAgent([user('go')]);
      tool.run = async () => ({ text: 'No such file', failed: true });
      server.reply(reads('a'), last);
      const { text } = await run({ workedMs: () => HOUR_MS });
      expect(text).toContain('- `read_file a.ts`（未成功）');
      expect(stored().at(-1)).toMatchObject({ text, toolCalls: [] });
    },
  );

  test.each([
    ['Here.', /^Here\.$/],
    [{}, /gave no answer/],
  ])('an empty reply is asked for again, and %j follows', async (second, expected) => {
    const { run, server } = await setUpAgent([user('go')], { language: 'en' });
    server.reply('<think>only this</think>', second);
    expect((await run()).text).toMatch(expected);
  });
});

describe('stopping', () => {
  async function stoppedInFirstCall(reason: Error) {
    const agent = await setUpAgent([user('go')]);
    agent.server.reply(reads('a', 'b'));
    agent.tool.run = async ({ id }) => {
      agent.transcript.append({ type: 'tool-start', at: 0, callId: id });
      agent.stop.abort(reason);
      throw reason;
    };
    await expect(agent.run()).rejects.toBe(reason);
    return agent.stored().filter((entry) => entry.type === 'tool-result');
  }

  test('open calls get a result that says so', async () => {
    expect(await stoppedInFirstCall(new Error('stop'))).toMatchObject([
      { callId: 'a', failed: true, text: expect.stringContaining('during this step') },
      { callId: 'b', failed: true, text: expect.stringContaining('before this step') },
    ]);
  });

  test('a shutdown writes nothing', async () => {
    expect(await stoppedInFirstCall(new ShutdownError())).toEqual([]);
  });
});
