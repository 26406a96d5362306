import { once } from 'node:events';
import type { Socket } from 'node:net';
import { SECOND_MS } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import { apiProxy, type Call, callInto } from './api.ts';
import { createLink } from './link.ts';
import type { Lock } from './lock.ts';
import type { Member } from './member.ts';
import { Roster } from './peers.ts';
import { HangUp, openWire } from './wire.ts';

/** Frees the socket of a silent stranger. A window that was merely slow connects again. */
const GREETING_TIMEOUT_MS = 10 * SECOND_MS;

/** Leads until this window leaves, and only then lets go of the lock. */
export async function lead<LeaderApi extends object, WindowApi extends object>(
  member: Member<LeaderApi, WindowApi>,
  lock: Lock,
  secret: Buffer,
): Promise<void> {
  const { log, clock, leaving } = member;
  const own = { id: member.windowId, api: member.windowApi };
  const roster = new Roster(own);
  const started = Promise.withResolvers<Call>();

  const serve = async (socket: Socket): Promise<void> => {
    const timeout = clock.after(GREETING_TIMEOUT_MS, () => socket.destroy());
    socket.on('close', () => timeout[Symbol.dispose]());
    const wire = await openWire(socket, secret, 'leader');
    const id = String(await wire.receive());
    timeout[Symbol.dispose]();
    const answer = await started.promise;
    // A window that comes now waits for the hang-up, and then for the next leader.
    if (leaving.aborted) return;
    const link = createLink(wire, answer, 'That window');
    const peer = { id, api: apiProxy<WindowApi>(link.call) };
    wire.send('welcome');
    try {
      roster.add(peer);
      await link.run();
    } finally {
      roster.remove(peer);
    }
  };

  lock.server.on('error', (error) => log.warn(`Windows: could not accept a window: ${describeError(error)}`));
  lock.server.on('connection', (socket) => {
    socket.on('error', (error) => log.debug(`Windows: ${describeError(error)}`));
    serve(socket).catch((error: unknown) => {
      socket.destroy();
      if (!(error instanceof HangUp)) log.warn(`Windows: dropped a connection: ${describeError(error)}`);
    });
  });

  try {
    if (leaving.aborted) return;
    const leadership = await member.lead(roster);
    try {
      if (leaving.aborted) return;
      const left = once(leaving, 'abort');
      const call = callInto(leadership.api);
      started.resolve((path, args) =>
        leaving.aborted ? Promise.reject(new Error('The leading window is closing. Try again.')) : call(path, args),
      );
      roster.add(own);
      member.onLeaderReady(call, true);
      await left;
    } finally {
      await leadership.stop();
    }
  } finally {
    roster.clear();
    await lock.release();
  }
}
