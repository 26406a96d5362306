import { type Clock, every, SECOND_MS } from '../../base/clock.ts';

const TICK_MS = SECOND_MS;
/** Twice the longest poll: whatever is still open by then will never end. */
const WATCHDOG_MS = 90 * SECOND_MS;
/** A gap between ticks that no busy event loop explains. */
const LEAP_MS = 30 * SECOND_MS;

/** Calls `giveUp` when a poll outlives every timeout, or when the computer slept and its connection is stale. */
export function watchPoll(clock: Clock, giveUp: (reason: 'stuck' | 'woke') => void): Disposable {
  const startedAt = clock.now();
  let lastTickAt = startedAt;
  let woke = false;
  return every(clock, TICK_MS, () => {
    const now = clock.now();
    // Waiting one more tick lets in a reply that is already in the socket: the service would not repeat it.
    if (woke) giveUp('woke');
    else if (now - lastTickAt > LEAP_MS) woke = true;
    else if (now - startedAt >= WATCHDOG_MS) giveUp('stuck');
    lastTickAt = now;
  });
}
