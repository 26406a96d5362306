import { expect, test } from 'vitest';
import { COOL_DOWN_MS } from '../../src/models/failover.ts';
import { STALL_MS } from '../../src/models/stall-watch.ts';
import type { StepParts } from '../simulators/model/step.ts';
import { requestOf, setUp } from './support.ts';

const withFallback = { fallbackModels: ['ant/vision'] };
const down = { error: { status: 503 } };
const halfDone = { text: 'First half', toolCalls: [{ name: 'read_file' }] };

test.each<StepParts>([
  ...[402, 403, 429, 500, 529].map((status) => ({ error: { status } })),
  { ...halfDone, reset: true },
  { ...halfDone, cut: true },
  { ...halfDone, streamError: 'Overloaded' },
])('%j fails over, with nothing of the first answer kept', async (failure) => {
  const { ask, server } = await setUp(withFallback);
  server.reply(failure, 'Second');
  const texts: string[] = [];
  const reply = await ask({ onText: (text) => texts.push(text) });
  expect(reply).toMatchObject({ text: 'Second', toolCalls: [], model: 'ant/vision' });
  expect(texts.at(-1)).toBe('Second');
});

test.each([400, 401, 404])('%i does not fail over', async (status) => {
  const { ask, server } = await setUp(withFallback);
  server.reply({ error: { status } });
  await expect(ask()).rejects.toMatchObject({ ref: 'sim/chat' });
  expect(server.requests).toHaveLength(1);
});

test('only listed models are tried, and the first choice explains the failure', async () => {
  const { ask, server } = await setUp(withFallback);
  server.reply({ error: { status: 402 } }, down);
  await expect(ask()).rejects.toMatchObject({ ref: 'sim/chat', fault: 'no-credit' });
  expect(server.requests.map(({ model }) => model)).toEqual(['chat', 'vision']);
  expect(await ask()).toMatchObject({ model: 'sim/chat' });
});

test('a wrongly named fallback does not block the next', async () => {
  const { ask, server } = await setUp({ fallbackModels: ['gone/chat', 'sim/typo', 'sim/vision'] });
  server.reply(down);
  expect(await ask()).toMatchObject({ model: 'sim/vision' });
});

test.each(['', 'Half'])('a stream that stalls after "%s" is closed and fails over', async (text) => {
  const { ask, server, clock, models } = await setUp(withFallback);
  server.reply({ text, stall: true }, 'Second');
  let seen = '';
  const reply = ask({ onText: (textSoFar) => (seen = textSoFar) });
  const first = await server.nextRequest();
  await expect.poll(() => seen).toBe(text);
  await clock.advance(STALL_MS);
  expect(await reply).toMatchObject({ text: 'Second' });
  expect(models.health()).toMatchObject([{ state: 'failing', fault: 'stalled' }, { state: 'working' }]);
  await expect.poll(() => first.aborted).toBe(true);
  await expect.poll(() => clock.pendingTimers).toBe(0);
});

test('a slow stream that keeps coming is not a stall', async () => {
  const { ask, server, clock } = await setUp();
  const gates = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  server.reply({ chunks: ['a', gates[0]!.promise, 'b', gates[1]!.promise, 'c'] });
  let seen = '';
  const reply = ask({ onText: (text) => (seen = text) });
  for (const [index, gate] of gates.entries()) {
    await expect.poll(() => seen.length).toBe(index + 1);
    await clock.advance(STALL_MS * 0.75);
    gate.resolve();
  }
  expect(await reply).toMatchObject({ text: 'abc' });
});

test('what worked is kept for the turn, and the first choice returns after the cool-down', async () => {
  const { ask, server, clock, models } = await setUp(withFallback);
  server.reply(down);
  const turn = models.route();
  await turn.complete(requestOf());
  expect(await ask()).toMatchObject({ model: 'ant/vision' });
  await clock.advance(COOL_DOWN_MS);
  expect(await turn.complete(requestOf())).toMatchObject({ model: 'ant/vision' });
  expect(await ask()).toMatchObject({ model: 'sim/chat' });
});

test('a model that the user picked is tried even while it cools down', async () => {
  const { ask, server } = await setUp(withFallback);
  server.reply(down);
  await ask();
  expect(await ask({}, 'sim/chat')).toMatchObject({ model: 'sim/chat' });
});

test('stopping gives the reason, and blames no model', async () => {
  const { ask, server, models } = await setUp(withFallback);
  server.reply({ text: 'Half', stall: true });
  const stop = new AbortController();
  const reason = new Error('stopped');
  await expect(ask({ signal: stop.signal, onText: () => stop.abort(reason) })).rejects.toBe(reason);
  expect(models.health().map(({ state }) => state)).toEqual(['untried', 'untried']);
});
