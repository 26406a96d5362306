import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE_MS } from '../../src/base/clock.ts';
import { KeptWorker } from '../../src/tools/kept-worker.ts';
import { TestClock } from '../support/clock.ts';

const SCRIPT = `
  const { parentPort, threadId } = require('node:worker_threads');
  parentPort.on('message', (job) => {
    if (job === 'fail') throw new Error('It failed.');
    while (job === 'spin');
    parentPort.postMessage(threadId);
  });`;

function setUp() {
  const [clock, closing, running] = [new TestClock(), new AbortController(), new Set<Worker>()];
  onTestFinished(() => closing.abort());
  const start = () => {
    const worker: Worker = new Worker(SCRIPT, { eval: true }).on('exit', () => running.delete(worker));
    running.add(worker);
    return worker;
  };
  const kept = new KeptWorker<string>(start, { clock, closing: closing.signal });
  const ask = (job = '', signal = new AbortController().signal) => kept.ask<number>(job, signal);
  return {
    clock,
    closing,
    ask,
    runs: (count: number) => expect.poll(() => running.size, { timeout: 10_000 }).toBe(count),
  };
}

test('one worker serves jobs in a row, and ends when idle or when the bridge closes', async () => {
  const { clock, closing, ask, runs } = setUp();
  expect(await ask()).toBe(await ask());
  await clock.advance(MINUTE_MS);
  await runs(0);
  expect(new Set(await Promise.all([ask(), ask(), ask()])).size).toBe(3);
  await runs(1);
  closing.abort();
  await runs(0);
  expect(clock.pendingTimers).toBe(0);
});

test('a job that is stopped or fails ends its own worker only', async () => {
  const { ask, runs } = setUp();
  await ask();
  const stop = new AbortController();
  const spinning = ask('spin', stop.signal);
  const other = await ask();
  stop.abort();
  await expect(spinning).rejects.toThrow('aborted');
  await runs(1);
  expect(await ask()).toBe(other);
  await expect(ask('fail')).rejects.toThrow('It failed.');
  expect(await ask()).not.toBe(other);
});
