import type { Clock } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { Secrets } from '../../base/secrets.ts';
import { HttpError } from '../../net/http-error.ts';
import type { Http } from '../../net/http.ts';
import type { ProxySettings } from '../../net/proxy.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Channel, ChannelSink, OutboundContent, Recipient, SendOutcome } from '../channel.ts';

export interface ChannelParts {
  http: Http;
  proxy: () => ProxySettings;
  secrets: Secrets;
  settings: Settings;
  clock: Clock;
  log: Log;
  version: string;
}

/** What is particular to one service. It holds nothing open between calls, so it needs no closing. */
export interface Backend extends Required<Pick<Channel, 'download' | 'searchChats'>>, Pick<Channel, 'missingGrant'> {
  /** One connection. It is called again after a pause when it ends or throws. */
  receive(sink: ChannelSink, signal: AbortSignal): Promise<void>;
  /** Whatever it throws is taken to have sent nothing; see `outcomeOfFailure` for the request that sends. */
  send(to: Recipient, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome>;
}

/** The cursor that marks where history ends. It is empty before the first start, and after switching off. */
export const START_CURSOR = 'start';

/** The request had no effect: it never left, or the service turned it away at the door. */
export class NotDoneError extends Error {}

export function outcomeOfFailure(error: unknown): SendOutcome {
  const notSent = error instanceof NotDoneError || (error instanceof HttpError && !error.mayHaveArrived);
  return { outcome: notSent ? 'unavailable' : 'unknown', cause: describeError(error) };
}
