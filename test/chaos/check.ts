import { readAnswers } from './check-answers.ts';
import { doublePollers, fatesOf } from './check-receipt.ts';
import type { Evidence } from './evidence.ts';

/** Kills are aimed at the moment after a message, and the service drops some on purpose. With no kill, none may be lost. */
const MAX_LOST_SHARE = 0.1;

export type Verdict = ReturnType<typeof check>;

/** Judges a run by its evidence alone. It shares no code with the bridge. */
export function check(evidence: Evidence) {
  const fates = fatesOf(evidence);
  const stored = evidence.messages.filter(({ id }) => fates.get(id) === 'stored');
  const { unanswered, twice, outOfOrder, ...tally } = readAnswers(evidence, stored);
  const runs = [...evidence.runs];
  const lost = evidence.messages.length - stored.length;
  const wasKilled = evidence.ends.values().some(({ how }) => how === 'killed');
  const mayBeLost = wasKilled ? MAX_LOST_SHARE * evidence.messages.length : 0;
  return {
    ...tally,
    fates: Map.groupBy(fates.keys(), (id) => fates.get(id)!),
    /** What breaks each invariant. */
    faults: {
      'no stored message unanswered': unanswered,
      'few messages lost before storage': lost > mayBeLost ? [`${lost} of ${evidence.messages.length}`] : [],
      'a swallowed answer shows as unconfirmed': evidence.falselyConfirmed,
      'no answer shown twice': twice,
      'no answer out of order within a session': outOfOrder,
      'no command run twice': runs
        .filter(([, count]) => count > 1)
        .map(([id, count]) => `${count} runs for message ${id}`),
      'no command run without a yes': runs.filter(([id]) => !evidence.allowed.has(id)).map(([id]) => `message ${id}`),
      'never two pollers': doublePollers(evidence),
      'the store always opens': evidence.storeFaults,
      'no window crashes': evidence.crashes,
      'no breach of either protocol': evidence.breaches,
    },
  };
}
