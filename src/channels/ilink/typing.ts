import { type Clock, MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { IlinkApi } from './api.ts';
import type { Conversation } from './sender.ts';
import { asText } from './wire.ts';

/** The phone hides the indicator unless it is renewed. */
const REPEAT_MS = 5 * SECOND_MS;
/** A ticket's real life is unknown; no client keeps one for less. */
const TICKET_LIFE_MS = 10 * MINUTE_MS;
const TIMEOUT_MS = 10 * SECOND_MS;
const TYPING = 1;
const STOPPED = 2;

/** Shows "typing…". It is a courtesy, so a failure is only logged. */
export class Typing {
  readonly #tickets = new Map<string, { ticket: string; expiresAt: number }>();
  readonly #api: IlinkApi;
  readonly #clock: Clock;
  readonly #log: Log;

  constructor(api: IlinkApi, clock: Clock, log: Log) {
    this.#api = api;
    this.#clock = clock;
    this.#log = log;
  }

  async show(to: Conversation, signal: AbortSignal): Promise<void> {
    let shownWith: string | undefined;
    while (!signal.aborted) {
      const ticket = await this.#ticket(to);
      if (ticket && !signal.aborted) {
        shownWith = ticket;
        // Left to finish even if the turn ends, or it could overtake the cancellation.
        await this.#set(to, ticket, TYPING);
      }
      await sleep(this.#clock, REPEAT_MS, signal);
    }
    if (shownWith) await this.#set(to, shownWith, STOPPED);
  }

  async #ticket(to: Conversation): Promise<string | undefined> {
    const cached = this.#tickets.get(ticketKey(to));
    if (cached && cached.expiresAt > this.#clock.now()) return cached.ticket;
    try {
      const body = { ilink_user_id: to.userId, context_token: to.contextToken };
      const reply = await this.#api.call(to.account, 'getconfig', body, { timeoutMs: TIMEOUT_MS });
      const ticket = asText(reply.typing_ticket);
      if (ticket) this.#tickets.set(ticketKey(to), { ticket, expiresAt: this.#clock.now() + TICKET_LIFE_MS });
      return ticket;
    } catch (error) {
      this.#log.debug(`Got no typing ticket: ${describeError(error)}`);
      return undefined;
    }
  }

  async #set(to: Conversation, ticket: string, status: number): Promise<void> {
    try {
      const body = { ilink_user_id: to.userId, typing_ticket: ticket, status };
      await this.#api.call(to.account, 'sendtyping', body, { timeoutMs: TIMEOUT_MS });
    } catch (error) {
      this.#tickets.delete(ticketKey(to));
      this.#log.debug(`Could not show typing: ${describeError(error)}`);
    }
  }
}

function ticketKey({ account, userId }: Conversation): string {
  return `${account.botId} ${userId}`;
}
