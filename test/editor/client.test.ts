import { expect, test, vi } from 'vitest';
import type { BridgeApi, BridgeState } from '../../src/app/api.ts';
import { systemClock } from '../../src/base/clock.ts';
import { BridgeClient } from '../../src/editor/client.ts';
import { connectionOf } from '../../src/editor/shared/connection.ts';
import { recordingLog } from '../support/basics.ts';

const connected = { paused: false, channels: [{ id: 'wechat', status: { state: 'connected' } }] } as BridgeState;
const clientOver = (state: BridgeApi['state']) => new BridgeClient({ state } as BridgeApi, systemClock, recordingLog());

test('a burst of changes is one read and one redraw, of the views that it concerns', async () => {
  const [state, onState, onContacts] = [vi.fn(async () => connected), vi.fn(), vi.fn()];
  const client = clientOver(state);
  client.onChange(['state', 'sessions'], onState);
  client.onChange(['contacts'], onContacts);
  for (let count = 0; count < 100; count++) client.receive({ type: 'changed', topics: ['state', 'sessions'] });
  await expect.poll(() => client.state).toBe(connected);
  expect([state, onState, onContacts].map(({ mock }) => mock.calls.length)).toEqual([1, 1, 0]);
});

test('a change during a read is not lost', async () => {
  const client: BridgeClient = clientOver(async () => {
    if (client.state) return { ...connected, paused: true };
    client.reload();
    return connected;
  });
  client.reload();
  await expect.poll(() => connectionOf(client).state).toBe('paused');
});

test('a bridge that cannot answer shows as failed until it does', async () => {
  const client = clientOver(vi.fn().mockRejectedValueOnce(new Error('disk full')).mockResolvedValue(connected));
  client.reload();
  await expect.poll(() => connectionOf(client)).toEqual({ state: 'failed', cause: 'disk full' });
  client.reload();
  await expect.poll(() => connectionOf(client)).toEqual({ state: 'connected' });
});
