import { isDeepStrictEqual } from 'node:util';
import { MINUTE_MS } from '../../base/clock.ts';
import type { Placement } from './launch.ts';
import type { RemoteSession, SessionParts } from './remote-session.ts';

/** One agent can hold a gigabyte, so beyond this many the one that has been idle longest is ended. */
const MAX_IDLE = 3;

/** The agents that wait for their session's next message. A turn takes its own out, and puts it back. */
export class WarmSessions {
  readonly #parts: SessionParts;
  /** Longest idle first. */
  readonly #idle = new Map<string, { remote: RemoteSession; timer: Disposable }>();

  constructor(parts: SessionParts) {
    this.#parts = parts;
  }

  /** One that has died, or was started with other settings, is ended instead. */
  async take(sessionId: string, placement: Placement): Promise<RemoteSession | undefined> {
    const remote = this.#remove(sessionId);
    if (remote?.alive && isDeepStrictEqual(remote.placement, placement)) return remote;
    await remote?.close();
    return undefined;
  }

  keep(sessionId: string, remote: RemoteSession): void {
    const { clock, settings } = this.#parts;
    const timer = clock.after(settings.get('agentIdleMinutes') * MINUTE_MS, () => void this.end(sessionId));
    this.#idle.set(sessionId, { remote, timer });
    for (const oldest of [...this.#idle.keys()].slice(0, -MAX_IDLE)) void this.end(oldest);
  }

  async end(sessionId: string): Promise<void> {
    await this.#remove(sessionId)?.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#idle.keys()].map((sessionId) => this.end(sessionId)));
  }

  #remove(sessionId: string): RemoteSession | undefined {
    const idle = this.#idle.get(sessionId);
    this.#idle.delete(sessionId);
    idle?.timer[Symbol.dispose]();
    return idle?.remote;
  }
}
