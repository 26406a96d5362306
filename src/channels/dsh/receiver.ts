import { MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { HttpError } from '../../net/http-error.ts';
import type { ChannelSink } from '../channel.ts';
import { asFields, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, START_CURSOR } from '../optional/backend.ts';
import { asRows } from '../optional/json.ts';
import { untilFirstEnds } from '../optional/tasks.ts';
import { type DshApi, RefusalError } from './api.ts';
import type { Directory } from './directory.ts';
import { type Connection, cursorName, type Intake } from './intake.ts';
import { seqOf } from './messages.ts';
import { frames } from './socket.ts';

const HEARTBEAT_MS = 45 * SECOND_MS;
/** After this many sockets in a row have failed, polling takes over for a while. */
const SOCKET_TRIES = 3;
const POLLING_SPELL_MS = 10 * MINUTE_MS;
const POLL_WAIT_SECONDS = 4;
const POLL_PAUSE_MS = 300;
const HISTORY_ROWS = 20;
/** Every conversation is complete up to this number. Polls leave it alone, as each covers only one. */
const SINCE_CURSOR = 'since';

/** Receives through the WebSocket or, where that does not get through, by long polling. */
export class Receiver {
  readonly #api: DshApi;
  readonly #directory: Directory;
  readonly #intake: Intake;
  readonly #parts: ChannelParts;
  #socketFailures = 0;

  constructor(api: DshApi, directory: Directory, intake: Intake, parts: ChannelParts) {
    this.#api = api;
    this.#directory = directory;
    this.#intake = intake;
    this.#parts = parts;
  }

  /** Logs in anew each time, since a refused socket does not say whether the token was the cause. */
  async run(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    const login = await this.#api.logInAnew(signal);
    await this.#skipHistory({ sink, signal, login });
    const usesSocket = this.#parts.settings.get('channels.dsh.webSocket') && this.#socketFailures < SOCKET_TRIES;
    await untilFirstEnds(
      signal,
      (ended) =>
        usesSocket ? this.#listen({ sink, login, signal: ended }) : this.#poll({ sink, login, signal: ended }),
      (ended) => this.#beat(ended),
    );
  }

  async #skipHistory({ sink, signal, login }: Connection): Promise<void> {
    const identity = `${login.ownId} ${this.#api.address('').href}`;
    if (sink.cursor(START_CURSOR) === identity) return;
    let since = 0;
    for (const { id } of await this.#directory.list(signal)) {
      const rows = await this.#history(id, signal);
      const newest = Math.max(0, ...(rows ?? []).map(seqOf));
      if (rows) await sink.receive([], { name: cursorName(id), value: String(newest) });
      since = Math.max(since, newest);
    }
    await sink.receive([], { name: SINCE_CURSOR, value: String(since) });
    await sink.receive([], { name: START_CURSOR, value: identity });
  }

  async #listen(connection: Connection): Promise<void> {
    const { sink, signal, login } = connection;
    const since = Number(sink.cursor(SINCE_CURSOR));
    const url = this.#api.address('/ws');
    url.search = String(new URLSearchParams({ token: login.token, ...(since > 0 && { since: String(since) }) }));
    let newest = since;
    this.#socketFailures++;
    try {
      for await (const { type, data } of frames(url, this.#parts, signal)) {
        const rows = asRows(type === 'message' ? [data] : type === 'sync' && asFields(data)?.messages);
        await this.#intake.take(rows, connection);
        newest = rows.reduce((highest, row) => Math.max(highest, seqOf(row)), newest);
        if (type !== 'ready') continue;
        // The server catches up only from a number above 0.
        if (since === 0) await this.#readHistories(connection);
        this.#socketFailures = 0;
        sink.status({ state: 'connected' });
      }
    } finally {
      // A stale number only makes the next catch-up longer, so it is not written with every message.
      if (newest > since) await sink.receive([], { name: SINCE_CURSOR, value: String(newest) });
    }
  }

  async #readHistories(connection: Connection): Promise<void> {
    for (const { id } of await this.#directory.list(connection.signal)) {
      await this.#intake.take((await this.#history(id, connection.signal)) ?? [], connection);
    }
  }

  async #poll(connection: Connection): Promise<void> {
    const { sink, signal } = connection;
    const { clock } = this.#parts;
    for (const until = clock.now() + POLLING_SPELL_MS; clock.now() < until && !signal.aborted;) {
      const conversations = await this.#directory.list(signal);
      sink.status({ state: 'connected' });
      if (conversations.length === 0) await sleep(clock, POLL_WAIT_SECONDS * SECOND_MS, signal);
      // One waits at a time, so each gets a share of the wait, lest a round take minutes.
      const wait = String(Math.ceil(POLL_WAIT_SECONDS / conversations.length));
      for (const { id } of conversations) {
        const since = sink.cursor(cursorName(id)) ?? sink.cursor(SINCE_CURSOR) ?? '0';
        await this.#intake.take((await this.#rows('/messages/poll', id, { since, wait }, signal)) ?? [], connection);
        await sleep(clock, POLL_PAUSE_MS, signal);
      }
    }
    this.#socketFailures = SOCKET_TRIES - 1;
  }

  #history(convId: string, signal: AbortSignal): Promise<Fields[] | undefined> {
    return this.#rows('/messages', convId, { limit: String(HISTORY_ROWS) }, signal);
  }

  /** Undefined when this one conversation is refused or too large, which must not stop the others. */
  async #rows(path: string, convId: string, query: object, signal: AbortSignal): Promise<Fields[] | undefined> {
    try {
      const { messages } = await this.#api.read(`${path}?${String(new URLSearchParams({ convId, ...query }))}`, signal);
      return asRows(messages).map((row) => ({ ...row, convId }));
    } catch (error) {
      const isTooLarge = error instanceof HttpError && error.failure === 'too-large';
      if (!(error instanceof RefusalError || isTooLarge)) throw error;
      this.#parts.log.warn(`dsh: ${convId} cannot be read for now. ${describeError(error)}`);
      return undefined;
    }
  }

  async #beat(signal: AbortSignal): Promise<void> {
    const { clock, log } = this.#parts;
    for (await sleep(clock, HEARTBEAT_MS, signal); !signal.aborted; await sleep(clock, HEARTBEAT_MS, signal)) {
      await this.#api
        .call('/auth/heartbeat', signal, {})
        .catch((error: unknown) => log.debug(`dsh: a heartbeat failed. ${describeError(error)}`));
    }
  }
}
