import { createParser } from 'eventsource-parser';
import { MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { HttpResponse } from '../../net/http.ts';
import type { ChannelSink } from '../channel.ts';
import { type ChannelParts, START_CURSOR } from '../optional/backend.ts';
import { parseFields } from '../optional/json.ts';
import { untilFirstEnds } from '../optional/tasks.ts';
import { chatOf } from './conversations.ts';
import type { Connection, Gap, Intake } from './intake.ts';
import { type Reader, ReaderError } from './reader.ts';

/** The Reader sends a heartbeat every 2 s. */
const SILENCE_MS = 90 * SECOND_MS;
/** The Reader scans once a second. A message this young may still come as an event, which is better: it has its media. */
const SCAN_SECONDS = 3;
const CHECK_MS = MINUTE_MS;
/** WeChat stores a message a little after its time, so a gap is taken to begin this much earlier. */
const LAG_SECONDS = 60;
/** An event is one message, without its media. */
const MAX_EVENT_CHARS = 1_000_000;
/** Up to this second, nothing was missed. */
const HEARD_CURSOR = 'heard';

/** One connection to the event stream. The Reader replays nothing, so what came before it is read from history. */
export class Stream {
  readonly #reader: Reader;
  readonly #intake: Intake;
  readonly #parts: ChannelParts;
  #events = 0;

  constructor(reader: Reader, intake: Intake, parts: ChannelParts) {
    this.#reader = reader;
    this.#intake = intake;
    this.#parts = parts;
  }

  async run(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    const { ownId } = await this.#reader.status(signal);
    const opened = Promise.withResolvers<Gap>();
    const listen = async (ended: AbortSignal): Promise<void> => {
      const connection = { sink, ownId, signal: ended };
      const request = { signal: ended, timeoutMs: undefined, stallMs: SILENCE_MS };
      const response = await this.#reader.open('/push/messages', {}, request);
      const gap = await this.#gap(connection);
      await this.#fill({ ...gap, to: gap.to - SCAN_SECONDS }, connection);
      sink.status({ state: 'connected' });
      opened.resolve(gap);
      await this.#listen(response, connection);
    };
    const watch = async (ended: AbortSignal): Promise<void> => {
      ended.addEventListener('abort', () => opened.reject(ended.reason));
      await this.#watch(await opened.promise, { sink, ownId, signal: ended });
    };
    await untilFirstEnds(signal, listen, watch);
  }

  get #second(): number {
    return Math.floor(this.#parts.clock.now() / SECOND_MS);
  }

  async #gap({ sink, ownId }: Connection): Promise<Gap> {
    const to = this.#second;
    const [account, start] = (sink.cursor(START_CURSOR) ?? '').split(' ');
    if (account !== ownId) await sink.receive([], { name: START_CURSOR, value: `${ownId} ${to}` });
    const historyEnd = account === ownId ? Number(start) : to;
    return { from: Math.max(historyEnd + 1, Number(sink.cursor(HEARD_CURSOR) ?? 0) - LAG_SECONDS), to };
  }

  /** Tells whether every chat could be read. */
  async #fill(gap: Gap, connection: Connection): Promise<boolean> {
    if (gap.from > gap.to) return true;
    let complete = true;
    for (const chat of (await this.#reader.sessions(connection.signal)).flatMap((each) => chatOf(each) ?? [])) {
      try {
        await this.#intake.takeHistory(chat, gap, connection);
      } catch (error) {
        if (!(error instanceof ReaderError)) throw error;
        this.#parts.log.warn(`reader-hook: ${chat.chatId} cannot be read for now. ${describeError(error)}`);
        complete = false;
      }
    }
    return complete;
  }

  async #listen(response: HttpResponse, connection: Connection): Promise<void> {
    const frames: string[] = [];
    const parser = createParser({
      maxBufferSize: MAX_EVENT_CHARS,
      onEvent: ({ data }) => frames.push(data),
      onError({ type }) {
        if (type === 'max-buffer-size-exceeded')
          throw new Error(`The Reader sent an event of over ${MAX_EVENT_CHARS} characters`);
      },
    });
    const decoder = new TextDecoder();
    for await (const chunk of response.body) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      this.#events += frames.length;
      for (const frame of frames.splice(0)) await this.#intake.takeEvent(parseFields(frame) ?? {}, connection);
    }
    throw new Error('The Reader closed its event stream');
  }

  /** The Reader drops a subscriber that falls behind, and goes on sending it heartbeats. Only its counters tell. */
  async #watch(gap: Gap, connection: Connection): Promise<void> {
    const { sink, signal } = connection;
    const { clock } = this.#parts;
    await sleep(clock, SCAN_SECONDS * SECOND_MS, signal);
    let filled = false;
    let last: { pushed: number; events: number; second: number } | undefined;
    while (!signal.aborted) {
      filled ||= await this.#fill(gap, connection);
      const { subscribers, pushed } = await this.#reader.status(signal);
      const missed = last && pushed > last.pushed && this.#events === last.events;
      if (subscribers === 0 || missed) throw new Error('The Reader has stopped passing on events');
      if (filled) await sink.receive([], { name: HEARD_CURSOR, value: String(last?.second ?? gap.to) });
      last = { pushed, events: this.#events, second: this.#second };
      await sleep(clock, CHECK_MS, signal);
    }
  }
}
