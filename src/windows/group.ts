import { randomUUID } from 'node:crypto';
import { MINUTE_MS, SECOND_MS, sleep } from '../base/clock.ts';
import { Emitter, type Subscribe } from '../base/emitter.ts';
import { describeError } from '../base/errors.ts';
import { apiProxy } from './api.ts';
import { follow } from './follower.ts';
import { LeaderLine } from './leader-line.ts';
import { lead } from './leader.ts';
import { tryLock } from './lock.ts';
import { findMeetingPoint } from './meeting-point.ts';
import type { Member, WindowOptions } from './member.ts';

/** For the moment in which the lock is taken but nobody answers. */
const RETRY_MS = 25;
/** How often a window that failed to lead looks for another that did better. */
const LOOK_AROUND_MS = SECOND_MS / 2;
const FIRST_BACKOFF_MS = SECOND_MS;
const MAX_BACKOFF_MS = MINUTE_MS;

export interface WindowGroup<LeaderApi> {
  /**
   * Waits while nobody leads, and calls directly when this window does. Rejects if the leader dies in mid-call or
   * could not start. A method that must know its caller takes `windowId` as an argument.
   */
  readonly leader: LeaderApi;
  readonly windowId: string;
  readonly isLeader: boolean;
  /** Fires each time this window reaches a leader, the first time and itself included. */
  readonly onLeaderChange: Subscribe<void>;
  /** Resolves when this window's leadership, if it had it, has stopped and the lock is free. */
  leave(): Promise<void>;
}

/** Makes this window one of a group in which exactly one leads. Both APIs hold async methods on plain data. */
export function joinWindows<LeaderApi extends object, WindowApi extends object>(
  options: WindowOptions<LeaderApi, WindowApi>,
): WindowGroup<LeaderApi> {
  const windowId = randomUUID();
  const line = new LeaderLine();
  const leaderChanged = new Emitter();
  const leaving = new AbortController();
  let isLeader = false;

  const member: Member<LeaderApi, WindowApi> = {
    ...options,
    windowId,
    leaving: leaving.signal,
    onLeaderReady(call, leads) {
      if (leaving.signal.aborted) return;
      options.log.info(leads ? 'Windows: this window leads' : 'Windows: another window leads');
      isLeader = leads;
      line.connect(call);
      leaderChanged.emit();
    },
  };
  const running = takePart(member, line, () => (isLeader = false));

  return {
    leader: apiProxy(line.call),
    windowId,
    get isLeader() {
      return isLeader;
    },
    onLeaderChange: leaderChanged.on,
    leave() {
      leaving.abort();
      line.refuse(new Error('This window is closing'));
      return running;
    },
  };
}

async function takePart<LeaderApi extends object, WindowApi extends object>(
  member: Member<LeaderApi, WindowApi>,
  line: LeaderLine,
  onTermEnd: () => void,
): Promise<void> {
  const { clock, log, leaving } = member;
  let backoffMs = 0;
  let mayLeadAt = 0;
  while (!leaving.aborted) {
    const mayLead = clock.now() >= mayLeadAt;
    try {
      const point = await findMeetingPoint(member.folder);
      const lock = mayLead ? await tryLock(point) : undefined;
      if (lock) {
        await lead(member, lock, point.secret).finally(onTermEnd);
      } else if ((await follow(member, point)) && !leaving.aborted) {
        line.hold();
        backoffMs = mayLeadAt = 0;
        continue;
      }
    } catch (cause) {
      if (!leaving.aborted) line.refuse(new Error('The leading window could not start', { cause }));
      if (mayLead) {
        log.error(`Windows: ${describeError(cause)}`);
        backoffMs = Math.min(backoffMs * 2 || FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
        mayLeadAt = clock.now() + backoffMs;
      }
    }
    await sleep(clock, backoffMs > 0 ? LOOK_AROUND_MS : RETRY_MS, leaving);
  }
}
