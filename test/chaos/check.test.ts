import { expect, test } from 'vitest';
import { check } from './check.ts';
import { type Evidence, noEvidence, type Output } from './evidence.ts';
import { messageMark, paragraphMark } from './marks.ts';
import { growthIn } from './soak.ts';

const chat = 'ann';
const shown = (text: string, more: Partial<Output> = {}): Output => ({ chat, at: 50, text, isFile: false, ...more });
const MODEL_ERROR = 'The service behind sim/chat is failing; try again soon, or pick another model with /model.';

/** Window a stores two messages and is killed. Window b takes a third and a command, and answers them all. */
function soundRun(): Evidence {
  return {
    ...noEvidence(),
    messages: [1, 2, 3, 4].map((id) => ({ id, chat, kind: id === 4 ? 'command' : 'prompt', at: id })),
    polls: [
      { chat, window: 'a', at: 5, cursor: '', batch: { messages: [1, 2], cursor: 'c2' } },
      { chat, window: 'b', at: 20, cursor: 'c2', batch: { messages: [3, 4], cursor: 'c4' } },
      { chat, window: 'b', at: 30, cursor: 'c4' },
    ],
    ends: new Map([['a', { at: 10, how: 'killed', diskFull: false }]]),
    requests: [
      { at: 21, history: [1, 2], pending: [1, 2], failed: false },
      { at: 31, history: [1, 2, 3], pending: [3], failed: false },
    ],
    outputs: [
      shown(paragraphMark([1, 2], 1, 2)),
      shown(paragraphMark([1, 2], 2, 2)),
      shown(paragraphMark([3], 1, 1)),
      shown('Started a new session in Daily.'),
    ],
    runs: new Map([[3, 1]]),
    allowed: new Set([3]),
  };
}

function judge(change: (run: Evidence) => unknown) {
  const run = soundRun();
  change(run);
  const { faults, fates } = check(run);
  return { broken: Object.entries(faults).flatMap(([name, found]) => (found.length > 0 ? [name] : [])), fates };
}

type Case = [string, (run: Evidence) => unknown];

test.each<Case>([
  ['nothing wrong', () => undefined],
  ['a swallowed answer', (run) => (run.outputs[2]!.swallowed = 'without-id')],
  ['a message set aside', (run) => (run.outputs[2] = shown(`Work on "${messageMark(3)}" broke off three times`))],
  ['a failed request explained', (run) => [(run.requests[1]!.failed = true), (run.outputs[2] = shown(MODEL_ERROR))]],
  [
    'a failure explained before the next turn took the message up again',
    (run) => [
      (run.requests[1]!.failed = true),
      (run.outputs[2] = shown(MODEL_ERROR)),
      run.requests.push({ ...run.requests[1]!, at: 60, failed: false }),
    ],
  ],
  [
    'a file that repeats the start',
    (run) => (run.outputs[1] = shown(run.outputs[0]!.text + run.outputs[1]!.text, { isFile: true })),
  ],
  [
    'another session overtaking',
    (run) => [(run.requests[1]!.history = [3]), run.outputs.unshift(...run.outputs.splice(2, 1))],
  ],
  ['a late poll of a dead window', (run) => run.polls.splice(2, 0, { chat, window: 'a', at: 22, cursor: 'c2' })],
])('a run passes with %s', (_, change) => {
  expect(judge(change).broken).toEqual([]);
});

const PLANTED: Record<string, Case[]> = {
  'no stored message unanswered': [
    ['a missing answer', (run) => run.outputs.splice(2, 1)],
    ['a missing first paragraph', (run) => run.outputs.splice(0, 1)],
    ['a missing last paragraph', (run) => run.outputs.splice(1, 1)],
    ['a command with no reply', (run) => run.outputs.pop()],
    ["a model's error for a request that succeeded", (run) => (run.outputs[2] = shown(MODEL_ERROR))],
    ['an answer on the wrong phone', (run) => (run.outputs[2]!.chat = 'bo')],
    [
      'one explanation for two turns',
      (run) => [run.requests.map((each) => (each.failed = true)), run.outputs.splice(0, 3, shown(MODEL_ERROR))],
    ],
  ],
  'no answer shown twice': [
    ['a repeated answer', (run) => run.outputs.push(run.outputs[2]!)],
    ['a message in two answers', (run) => (run.outputs[2] = shown(paragraphMark([2, 3], 1, 1)))],
    ['a repeated reply to a command', (run) => run.outputs.push(run.outputs[3]!)],
    ['a repeated file', (run) => run.outputs.splice(2, 1, ...[0, 1].map(() => ({ ...run.outputs[2]!, isFile: true })))],
  ],
  'no answer out of order within a session': [
    ['swapped answers', (run) => run.outputs.unshift(...run.outputs.splice(2, 1))],
    ['swapped paragraphs', (run) => run.outputs.unshift(...run.outputs.splice(1, 1))],
  ],
  'no command run twice': [['a second run', (run) => run.runs.set(3, 2)]],
  'no command run without a yes': [['a run that nobody allowed', (run) => run.allowed.clear()]],
  'never two pollers': [
    ['a leader that lives on', (run) => run.ends.clear()],
    ['a successor that comes early', (run) => (run.ends.get('a')!.at = 25)],
  ],
};

test.each(
  Object.entries(PLANTED).flatMap(([invariant, cases]) =>
    cases.map(([name, change]) => [name, invariant, change] as const),
  ),
)('%s breaks "%s"', (_, invariant, change) => {
  expect(judge(change).broken).toEqual([invariant]);
});

test('a message counts as lost in the gap only when neither the next poll nor the model knows of it', () => {
  const unanswered = (run: Evidence) => run.outputs.splice(0, 2);
  expect(judge(unanswered).broken).toEqual(['no stored message unanswered']);

  const unstored = (run: Evidence) => [unanswered(run), (run.polls[1]!.cursor = '')];
  expect(judge(unstored).broken).toEqual(['no stored message unanswered']);

  const lost = judge((run) => [unstored(run), run.requests.shift()]);
  expect([lost.broken, lost.fates.get('killed-in-gap')]).toEqual([['few messages lost before storage'], [1, 2]]);
});

test('a batch that a living window drops is not blamed on a kill', () => {
  // The empty reply to that poll moves the cursor past the batch.
  const { fates } = judge((run) => [
    run.polls.splice(2, 0, { chat, window: 'b', at: 25, cursor: 'c2' }),
    run.requests.pop(),
  ]);
  expect(fates.get('poll-given-up')).toEqual([3, 4]);
});

test('a soak fails on steady growth, and not on caches that fill early', () => {
  const samples = (megabytes: number[]) =>
    megabytes.map((heap) => ({ heapBytes: heap * 2 ** 20, rssBytes: 2 ** 28, handles: 20, timers: 9 }));
  expect(growthIn(samples([10, 19, 20, 20, 21, 30]))).toEqual([]);
  expect(growthIn(samples([10, 12, 14, 16, 18, 20]))).toEqual([expect.stringContaining('heapBytes')]);
  const outsideHeap = samples([10, 10, 10, 10]).map((sample, index) => ({ ...sample, rssBytes: index * 2 ** 25 }));
  expect(growthIn(outsideHeap)).toEqual([expect.stringContaining('rssBytes')]);
});
