import { once } from 'node:events';
import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeError } from '../../src/base/errors.ts';
import { joinWindows } from '../../src/windows/group.ts';
import { findMeetingPoint } from '../../src/windows/meeting-point.ts';
import { HangUp, MAX_MESSAGE_BYTES, openWire } from '../../src/windows/wire.ts';
import { recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';

function openWindow(folder: string, name: string, { start = async () => {}, stop = async () => {} } = {}) {
  const events: string[] = [];
  const clock = new TestClock();
  const log = recordingLog();
  const group = joinWindows({
    folder,
    log,
    clock,
    windowApi: { name: async () => name },
    async lead(peers) {
      await start();
      peers.onJoin(({ id }) => events.push(`join ${id}`));
      peers.onLeave(({ id }) => events.push(`leave ${id}`));
      const api = {
        name: async () => name,
        names: () => Promise.all(peers.windows().map((peer) => peer.api.name())),
        test: {
          echo: async (value: unknown) => value,
          bytes: async (length: number) => new Uint8Array(length),
          fail: () => Promise.reject(new Error('坏了', { cause: new Error('deeper') })),
          hang: () => new Promise(() => events.push('hanging')),
        },
      };
      return { api, stop };
    },
  });
  const changed = vi.fn();
  group.onLeaderChange(changed);
  onTestFinished(() => group.leave());
  return { group, leader: group.leader, events, changed, clock, log };
}

async function twoWindows(hooks = {}) {
  const folder = tempFolder();
  const first = openWindow(folder, 'first', hooks);
  await first.leader.name();
  const second = openWindow(folder, 'second');
  await second.leader.name();
  return { folder, first, second };
}

test('calls go both ways, and the leader sees windows come and go', async () => {
  const { first, second } = await twoWindows();
  expect([first.group.isLeader, second.group.isLeader]).toEqual([true, false]);
  expect(await second.leader.names()).toEqual(['first', 'second']);
  await second.group.leave();
  const [one, two] = [first.group.windowId, second.group.windowId];
  await expect.poll(() => first.events).toEqual([`join ${one}`, `join ${two}`, `leave ${two}`]);
  expect(await first.leader.names()).toEqual(['first']);
  await expect(second.leader.name()).rejects.toThrow('This window is closing');
});

test('values and errors survive the trip', async () => {
  const { second } = await twoWindows();
  const value = { text: '好😀', bytes: new Uint8Array([0, 255]), list: [null, undefined, 1.5] };
  expect(await second.leader.test.echo(value)).toStrictEqual(value);
  expect(await second.leader.test.fail().catch(describeError)).toBe('坏了: deeper');
  await expect(Reflect.get(second.leader.test, 'missing')()).rejects.toThrow('has no test.missing');
});

test('a message past the limit is refused in either direction, and the link lives on', async () => {
  const { second } = await twoWindows();
  await expect(second.leader.test.echo(new Uint8Array(MAX_MESSAGE_BYTES))).rejects.toThrow('bytes at most');
  await expect(second.leader.test.bytes(MAX_MESSAGE_BYTES)).rejects.toThrow('bytes at most');
  expect((await second.leader.test.bytes(MAX_MESSAGE_BYTES - 200)).length).toBe(MAX_MESSAGE_BYTES - 200);
  expect(second.changed).toHaveBeenCalledTimes(1);
});

test('the lock passes on only after stop, and a call in flight says what happened', async () => {
  const stopped = Promise.withResolvers<void>();
  const { folder, first, second } = await twoWindows({ stop: () => stopped.promise });
  const inFlight = second.leader.test.hang().catch(describeError);
  await expect.poll(() => first.events).toContain('hanging');
  const left = first.group.leave();
  await expect(second.leader.name()).rejects.toThrow('is closing');
  const socket = connect((await findMeetingPoint(folder)).address);
  await once(socket, 'data');
  socket.destroy();
  expect(second.group.isLeader).toBe(false);

  stopped.resolve();
  await left;
  expect(await inFlight).toContain('closed before it answered');
  expect(await second.leader.name()).toBe('second');
  expect([first.group.isLeader, second.group.isLeader]).toEqual([false, true]);
  expect(second.changed).toHaveBeenCalledTimes(2);
});

test('a window that cannot lead says why, backs off, and follows one that can', async () => {
  const folder = tempFolder();
  const attempts: number[] = [];
  const broken = openWindow(folder, 'broken', {
    async start() {
      attempts.push(broken.clock.now());
      throw new Error('disk full');
    },
  });
  expect(await broken.leader.name().catch(describeError)).toBe('The leading window could not start: disk full');
  await expect.poll(() => broken.clock.advance(200).then(() => attempts.length)).toBeGreaterThanOrEqual(3);
  expect(attempts[1]! - attempts[0]!).toBeGreaterThanOrEqual(1000);
  expect(attempts[2]! - attempts[1]!).toBeGreaterThanOrEqual(2000);
  openWindow(folder, 'sound');
  await expect.poll(() => broken.leader.name()).toBe('sound');
});

test('a copy of the data folder has its own leader', async () => {
  const { folder } = await twoWindows();
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  expect(await openWindow(copy, 'copy').leader.name()).toBe('copy');
});

test('the leader hangs up on a window without the secret', async () => {
  const { folder, first } = await twoWindows();
  const wire = await openWire(connect((await findMeetingPoint(folder)).address), randomBytes(32), 'follower');
  wire.send('stranger');
  await expect(wire.receive()).rejects.toThrow(HangUp);
  expect(await first.leader.names()).toEqual(['first', 'second']);
  expect(first.log.lines.join()).toContain('does not know the secret');
});

test.skipIf(process.platform === 'darwin')('a window does not follow a listener without the secret', async () => {
  const folder = tempFolder();
  const server = createServer(async (socket) => (await openWire(socket, randomBytes(32), 'leader')).send('welcome'));
  await once(server.listen((await findMeetingPoint(folder)).address), 'listening');
  onTestFinished(() => void server.close());
  const window = openWindow(folder, 'wary');
  expect(await window.leader.name().catch(describeError)).toContain('does not know the secret');
  expect(window.changed).not.toHaveBeenCalled();
});
