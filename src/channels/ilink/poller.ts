import { type Clock, MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { ChannelSink, ChannelStatus } from '../channel.ts';
import type { Credentials } from './accounts.ts';
import { type IlinkApi, isDeadToken } from './api.ts';
import { parseMessage } from './messages.ts';
import { watchPoll } from './watchdog.ts';
import { asInteger, asList, asText, type Fields } from './wire.ts';

/** How long the service holds a poll at most, unless it says otherwise. */
const HOLD_MS = 35 * SECOND_MS;
/** With the margin, still short of the watchdog. */
const MAX_HOLD_MS = 75 * SECOND_MS;
/** So that a reply on its way is never cut off. */
const HOLD_MARGIN_MS = 10 * SECOND_MS;
/** Keeps a service that answers empty polls at once from being called in a tight loop. */
const MIN_EMPTY_POLL_MS = 250;
const FIRST_BACKOFF_MS = SECOND_MS / 2;
const MAX_BACKOFF_MS = 30 * SECOND_MS;
/** A dead token almost never comes back. */
const EXPIRED_RETRY_MS = 10 * MINUTE_MS;
/** A poll that has not failed by now is probably being held. */
const RECOVERY_MS = 2 * SECOND_MS;
const NOTIFY_START_TIMEOUT_MS = 10 * SECOND_MS;
/** The editor is closing and will not wait long. */
const NOTIFY_STOP_TIMEOUT_MS = SECOND_MS;

export interface PollerOptions {
  account: Credentials;
  api: IlinkApi;
  sink: ChannelSink;
  clock: Clock;
  log: Log;
  /** Ends the whole channel. */
  signal: AbortSignal;
  onStatus: () => void;
}

/** Receives the messages of one account. */
export class Poller {
  readonly #options: PollerOptions;
  readonly #retired = new AbortController();
  readonly #signal: AbortSignal;
  readonly #cursorName: string;
  #status: ChannelStatus = { state: 'connecting' };
  #round = new AbortController();
  #holdMs = HOLD_MS;

  constructor(options: PollerOptions) {
    this.#options = options;
    this.#signal = AbortSignal.any([options.signal, this.#retired.signal]);
    this.#cursorName = `ilink:${options.account.botId}`;
  }

  get status(): ChannelStatus {
    return this.#status;
  }

  /** Never rejects. */
  async run(): Promise<void> {
    if (this.#signal.aborted) return;
    this.#signal.addEventListener('abort', () => this.restart());
    void this.#announce();
    for (let failures = 0; !this.#signal.aborted;) {
      this.#round = new AbortController();
      const { signal } = this.#round;
      try {
        await this.#pollOnce(signal);
        failures = 0;
      } catch (error) {
        if (!signal.aborted) await sleep(this.#options.clock, this.#noteFailure(error, failures++), signal);
      }
    }
    if (this.#status.state !== 'expired') await this.#notify('notifystop', NOTIFY_STOP_TIMEOUT_MS);
  }

  /**
   * Drops the poll or the pause in progress, and polls again. The service would not repeat a reply that already waits in
   * the socket, so the event loop first goes round once and reads it.
   */
  restart(): void {
    const round = this.#round;
    setImmediate(() => setImmediate(() => round.abort()));
  }

  retire(): void {
    this.#retired.abort();
  }

  markExpired(): void {
    this.#setStatus({ state: 'expired' });
  }

  async #pollOnce(signal: AbortSignal): Promise<void> {
    const { account, sink, clock } = this.#options;
    const startedAt = clock.now();
    const cursor = sink.cursor(this.#cursorName) ?? '';
    const reply = await this.#fetch(cursor, signal);

    const batch = asList(reply.msgs);
    const messages = batch.flatMap((raw) => parseMessage(raw, account.botId, clock.now()) ?? []);
    const value = asText(reply.get_updates_buf) ?? cursor;
    const moved = value === cursor ? undefined : { name: this.#cursorName, value };
    if (messages.length > 0 || moved) await this.#deliver(() => sink.receive(messages, moved));
    if (this.#status.state !== 'connected') this.#setStatus({ state: 'connected' });

    const skipped = batch.length - messages.length;
    if (skipped > 0) this.#options.log.info(`Skipped ${skipped} update(s) that no user wrote`);
    this.#holdMs = Math.min(Math.max(asInteger(reply.longpolling_timeout_ms) ?? 0, HOLD_MS), MAX_HOLD_MS);
    const tooEarlyMs = Math.min(MIN_EMPTY_POLL_MS, startedAt + MIN_EMPTY_POLL_MS - clock.now());
    if (batch.length === 0 && tooEarlyMs > 0) await sleep(clock, tooEarlyMs, signal);
  }

  async #fetch(cursor: string, signal: AbortSignal): Promise<Fields> {
    const { account, api, clock, log } = this.#options;
    const watchdog = watchPoll(clock, (reason) => {
      if (reason === 'woke') log.info('The computer woke up; polling again');
      else this.#setStatus({ state: 'retrying', cause: "WeChat's service stopped answering" });
      this.restart();
    });
    const recovery = clock.after(RECOVERY_MS, () => {
      if (this.#status.state !== 'connected') void this.#announce();
    });
    try {
      const timeoutMs = this.#holdMs + HOLD_MARGIN_MS;
      return await api.call(account, 'getupdates', { get_updates_buf: cursor }, { signal, timeoutMs });
    } finally {
      watchdog[Symbol.dispose]();
      recovery[Symbol.dispose]();
    }
  }

  /** The service will not hand out this batch again, so it is offered for as long as the channel runs. */
  async #deliver(offer: () => Promise<void>): Promise<void> {
    const { clock, log, signal } = this.#options;
    for (let failures = 0; ; failures++) {
      try {
        return await offer();
      } catch (error) {
        const cause = `New messages could not be saved: ${describeError(error)}`;
        if (signal.aborted) return log.error(cause);
        this.#setStatus({ state: 'retrying', cause });
        await sleep(clock, backoffMs(failures), signal);
      }
    }
  }

  /** Returns how long to wait. */
  #noteFailure(error: unknown, failures: number): number {
    // A network fault says nothing new about a token that was dead.
    if (isDeadToken(error) || this.#status.state === 'expired') {
      this.markExpired();
      return EXPIRED_RETRY_MS;
    }
    this.#setStatus({ state: 'retrying', cause: describeError(error) });
    return backoffMs(failures);
  }

  /** An idle poll stays silent for many seconds; the answer to this shows sooner that the account works. */
  async #announce(): Promise<void> {
    const before = this.#status;
    const heard = await this.#notify('notifystart', NOTIFY_START_TIMEOUT_MS, this.#signal);
    if (heard && this.#status === before) this.#setStatus({ state: 'connected' });
  }

  async #notify(event: string, timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
    const { account, api, log } = this.#options;
    try {
      await api.call(account, `msg/${event}`, {}, { timeoutMs, signal });
      return true;
    } catch (error) {
      log.debug(`${event} failed: ${describeError(error)}`);
      return false;
    }
  }

  #setStatus(status: ChannelStatus): void {
    this.#status = status;
    this.#options.onStatus();
  }
}

function backoffMs(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS);
}
