import { connect } from 'node:net';
import { describeError } from '../base/errors.ts';
import { callInto } from './api.ts';
import { createLink } from './link.ts';
import type { MeetingPoint } from './meeting-point.ts';
import type { Member } from './member.ts';
import { HangUp, openWire } from './wire.ts';

/**
 * Follows whoever listens at the meeting point, until either side leaves. It has no timeout, because a frozen leader
 * still holds the lock. Resolves to whether a leader was there.
 */
export async function follow<LeaderApi, WindowApi extends object>(
  member: Member<LeaderApi, WindowApi>,
  { address, secret }: MeetingPoint,
): Promise<boolean> {
  if (member.leaving.aborted) return false;
  const socket = connect(address).on('error', (error) => member.log.debug(`Windows: ${describeError(error)}`));
  const hangUp = (): void => void socket.destroy();
  member.leaving.addEventListener('abort', hangUp);
  try {
    const wire = await openWire(socket, secret, 'follower');
    wire.send(member.windowId);
    await wire.receive();
    const link = createLink(wire, callInto(member.windowApi), 'The leading window');
    member.onLeaderReady(link.call, false);
    await link.run();
    return true;
  } catch (error) {
    if (error instanceof HangUp) return false;
    throw error;
  } finally {
    member.leaving.removeEventListener('abort', hangUp);
    hangUp();
  }
}
