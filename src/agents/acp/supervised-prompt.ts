import type { ContentBlock, StopReason } from '@agentclientprotocol/sdk';
import { every, MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import { asCount, asObject } from '../../models/json.ts';
import type { Usage } from '../../store/transcript.ts';
import type { Turn } from '../agent.ts';
import { ShutdownError } from '../shutdown.ts';
import type { Listener, RemoteSession, SessionParts } from './remote-session.ts';

/** An agent that has not stopped by then is ended. */
const CANCEL_GRACE_MS = 3 * SECOND_MS;
const TIME_CHECK_MS = 10 * SECOND_MS;

export interface Ending {
  reason: StopReason | 'out-of-time';
  usage?: Usage;
}

/** Sends a prompt, and makes sure that it ends when the turn is stopped or out of time. */
export async function supervisedPrompt(
  remote: RemoteSession,
  { prompt, listener, turn }: { prompt: ContentBlock[]; listener: Listener; turn: Turn },
  { clock, settings }: SessionParts,
): Promise<Ending> {
  let grace: Disposable | undefined;
  const stop = (): void => {
    if (turn.signal.reason instanceof ShutdownError) return void remote.close();
    grace ??= clock.after(CANCEL_GRACE_MS, () => void remote.close());
    remote.cancel().catch(() => remote.close());
  };
  turn.signal.throwIfAborted();
  turn.signal.addEventListener('abort', stop);
  const watch = every(clock, TIME_CHECK_MS, () => {
    if (turn.workedMs() >= settings.get('turn.maxMinutes') * MINUTE_MS) stop();
  });
  try {
    const response = await remote.prompt(prompt, listener);
    return { reason: grace ? 'out-of-time' : response.stopReason, usage: usageOf(response) };
  } catch (error) {
    if (grace) return { reason: 'out-of-time' };
    throw error;
  } finally {
    watch[Symbol.dispose]();
    grace?.[Symbol.dispose]();
    turn.signal.removeEventListener('abort', stop);
  }
}

/** Not yet a stable part of the protocol. */
function usageOf(response: object): Usage | undefined {
  const { inputTokens, outputTokens } = asObject(asObject(response).usage);
  return inputTokens ? { inputTokens: asCount(inputTokens), outputTokens: asCount(outputTokens) } : undefined;
}
