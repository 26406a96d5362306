import type { Evidence, Poll } from './evidence.ts';

export type Fate =
  | 'stored'
  /** The service replied to a window that was killed before its journal had the batch. */
  | 'killed-in-gap'
  /** As before, while it was frozen and the reply lay in its socket. */
  | 'killed-frozen'
  /** As before, while the disk was full and the batch could only be held in memory. */
  | 'killed-on-full-disk'
  /** The window hung up, on closing or on waking, while the reply was on its way. */
  | 'poll-given-up'
  /** The service took it from its queue and sent no reply. */
  | 'never-handed-out';

/**
 * The bridge writes a batch and its cursor in one record, and polls with the cursor that it has stored. So the next
 * poll, from whichever window, tells whether the batch reached the journal.
 */
export function fatesOf({ messages, polls, requests, ends }: Evidence) {
  const fates = new Map<number, Fate>(messages.map(({ id }) => [id, 'never-handed-out']));
  const endedBefore = (window: string, at: number) => (ends.get(window)?.at ?? Infinity) < at;
  const cameFromTheDead = ({ window, at }: Poll) => ends.get(window)?.how === 'killed' && endedBefore(window, at);
  const fateOf = (poll: Poll, next: Poll | undefined): Fate => {
    // With no later poll there is no evidence of a loss, and the bridge is held to account.
    if (!cameFromTheDead(poll) && (!next || next.cursor === poll.batch!.cursor)) return 'stored';
    const end = ends.get(poll.window);
    if (!end || next?.window === poll.window) return 'poll-given-up';
    if (end.frozen) return 'killed-frozen';
    if (end.diskFull) return 'killed-on-full-disk';
    return end.how === 'killed' ? 'killed-in-gap' : 'poll-given-up';
  };
  for (const ofChat of Map.groupBy(polls, ({ chat }) => chat).values()) {
    for (const [index, poll] of ofChat.entries()) {
      if (!poll.batch) continue;
      // A poll that an earlier leader had sent may be noticed only after its death.
      let next = index + 1;
      while (ofChat[next] && ofChat[next]!.window !== poll.window && endedBefore(ofChat[next]!.window, poll.at)) next++;
      const fate = fateOf(poll, ofChat[next]);
      for (const id of poll.batch.messages) if (fates.get(id) !== 'stored') fates.set(id, fate);
    }
  }
  // Whatever the polls say, a message that reached the model was stored.
  for (const { pending } of requests) for (const id of pending) fates.set(id, 'stored');
  return fates;
}

/** A window leads until it ends, so no other may poll before that. */
export function doublePollers({ polls, ends }: Evidence) {
  const faults: string[] = [];
  const pollers = new Set<string>();
  for (const { window, at } of polls) {
    const isOver = (name: string) => (ends.get(name)?.at ?? Infinity) <= at;
    if (pollers.has(window) || isOver(window)) continue;
    for (const other of pollers) {
      if (isOver(other)) pollers.delete(other);
      else faults.push(`window ${window} polled while window ${other} still led`);
    }
    pollers.add(window);
  }
  return faults;
}
