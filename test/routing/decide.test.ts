import { expect, test } from 'vitest';
import { decide, type Policy, type Situation } from '../../src/routing/decide.ts';

const NOW = 1_000_000;

interface Given extends Partial<Situation> {
  mode?: Policy['mode'];
  readsLikeWork?: boolean;
}

function verdict(byProject: Record<string, number>, { mode = 'auto', readsLikeWork = true, ...situation }: Given = {}) {
  const scores = Object.entries(byProject).map(([projectId, score]) => ({
    projectId,
    score,
    named: projectId === 'named',
  }));
  return decide(
    { currentProjectId: undefined, pinned: false, manualSwitchAt: undefined, ...situation },
    { scores, readsLikeWork },
    { mode, enter: 0.75, margin: 0.08, leave: 0.05 },
    NOW,
  );
}

test.each<[Given, string]>([
  [{ mode: 'off' }, 'off'],
  [{ pinned: true }, 'pinned'],
  [{ manualSwitchAt: NOW - 59_999 }, 'manual-switch'],
])('%j holds the message anywhere', (given, reason) => {
  expect(verdict({ b: 1 }, given)).toEqual({ kind: 'stay', reason });
  expect(verdict({ b: 1 }, { ...given, currentProjectId: 'a' })).toEqual({ kind: 'stay', reason });
});

test('a manual switch holds for one minute only', () => {
  expect(verdict({ a: 1 }, { manualSwitchAt: NOW - 60_000 }).kind).toBe('switch');
});

test.each<[Record<string, number>, Given, object]>([
  [{}, {}, { kind: 'stay', reason: 'no-match' }],
  [{ a: 0.74, b: 0.73 }, {}, { kind: 'stay', reason: 'no-match' }],
  [{ a: 0.75 }, {}, { kind: 'switch', projectId: 'a', named: false }],
  [{ a: 0.75, named: 0.83 }, {}, { kind: 'switch', projectId: 'named', named: true }],
  [{ a: 0.74, b: 0.8, c: 0.73 }, {}, { kind: 'menu', projectIds: ['b', 'a'], reason: 'close-call' }],
  [{ a: 0.9, b: 0.1 }, { mode: 'ask' }, { kind: 'menu', projectIds: ['a'], reason: 'ask-mode' }],
  [{ a: 0.9, b: 0.89 }, { mode: 'ask' }, { kind: 'menu', projectIds: ['a', 'b'] }],
  [{ a: 0.1 }, { mode: 'ask' }, { kind: 'stay' }],
])('in Daily, %j with %j gives %j', (scores, given, expected) => {
  expect(verdict(scores, given)).toMatchObject(expected);
});

test.each<[Record<string, number>, Given, object]>([
  [{ a: 0.9, b: 0.89 }, {}, { kind: 'stay', reason: 'already-there' }],
  [{ a: 0, b: 0.1 }, {}, { kind: 'stay', reason: 'no-match' }],
  [{ a: 0.67, b: 0.8 }, {}, { kind: 'offer', projectId: 'b' }],
  [{ a: 0, b: 0.8 }, { mode: 'ask' }, { kind: 'offer', projectId: 'b' }],
  [{ a: 0, b: 0.79 }, {}, { kind: 'stay', reason: 'no-clear-lead' }],
  [{ a: 0.8, b: 0.9 }, {}, { kind: 'stay', reason: 'no-clear-lead' }],
  [{ a: 0, b: 0.9, c: 0.9 }, {}, { kind: 'stay', reason: 'no-clear-lead' }],
  [{ a: 0, b: 1 }, { readsLikeWork: false }, { kind: 'stay', reason: 'small-talk' }],
])('in project a, %j with %j gives %j', (scores, given, expected) => {
  expect(verdict(scores, { ...given, currentProjectId: 'a' })).toMatchObject(expected);
});
