import { type Clock, MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { QuestionState } from './questions.ts';
import type { CallsApi } from './start.ts';

const PATIENCE_MS = 30 * MINUTE_MS;

/** Each look also tells the leader that this window still waits. */
const LOOK_MS = SECOND_MS;

/** Asks from any window. Returns undefined when no answer came in time, or the signal aborted. */
export async function askAndWait(
  { api, clock, log }: { api: CallsApi; clock: Clock; log: Log },
  contactId: string,
  question: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const id = await api.ask(contactId, question);
  const deadline = clock.now() + PATIENCE_MS;
  // A call that is under way when the leader closes fails; the next one reaches its successor.
  const missed = (error: unknown): undefined => {
    log.warn(`Question ${id}: ${describeError(error)}`);
  };
  let state: QuestionState = { kind: 'open' };
  while (state.kind === 'open' && !signal.aborted && clock.now() < deadline) {
    await sleep(clock, LOOK_MS, signal);
    state = (await api.lookForAnswer(id).catch(missed)) ?? state;
  }
  await api.closeQuestion(id).catch(missed);
  return state.kind === 'answered' ? state.text : undefined;
}
