import { readAnswers } from './check-answers.ts';
import { doublePollers, fatesOf } from './check-receipt.ts';
import type { Evidence } from './evidence.ts';

export type Verdict = ReturnType<typeof check>;

/** Judges a run by its evidence alone. It shares no code with the bridge. */
export function check(evidence: Evidence) {
  const fates = fatesOf(evidence);
  const stored = evidence.messages.filter(({ id }) => fates.get(id) === 'stored');
  const { unanswered, twice, outOfOrder, ...tally } = readAnswers(evidence, stored);
  const runs = [...evidence.runs];
  return {
    ...tally,
    fates: Map.groupBy(fates.keys(), (id) => fates.get(id)!),
    /** What breaks each invariant. */
    faults: {
      'no stored message unanswered': unanswered,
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
