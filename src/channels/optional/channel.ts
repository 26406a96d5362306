import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import { Emitter } from '../../base/emitter.ts';
import { describeError } from '../../base/errors.ts';
import type { SettingKey } from '../../settings/declarations.ts';
import type {
  AllowListEdit,
  Attachment,
  Channel,
  ChannelSink,
  FoundChat,
  OutboundContent,
  Recipient,
  SendOutcome,
} from '../channel.ts';
import { type Backend, type ChannelParts, START_CURSOR } from './backend.ts';
import { untilFirstEnds } from './tasks.ts';

const MAX_RETRY_MS = 15 * SECOND_MS;

export interface ChannelSpec extends Pick<Channel, 'id' | 'limits' | 'abilities'> {
  switch: SettingKey;
  /** A change to one of these needs a new connection. */
  route: SettingKey[];
  load(): Promise<new (parts: ChannelParts) => Backend>;
}

/** A channel that is off until a setting says otherwise. It follows its settings, and reconnects after every fault. */
export class OptionalChannel implements Channel {
  readonly id: string;
  readonly limits: Channel['limits'];
  readonly abilities: Channel['abilities'];
  readonly #spec: ChannelSpec;
  readonly #parts: ChannelParts;
  readonly #changed = new Emitter();
  #secretsVersion = 0;
  #opened?: { setup: string; backend: Backend };

  constructor(spec: ChannelSpec, parts: ChannelParts) {
    ({ id: this.id, limits: this.limits, abilities: this.abilities } = spec);
    this.#spec = spec;
    this.#parts = parts;
  }

  async run(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    const reporting = this.#withoutRepeats(sink);
    while (!signal.aborted) {
      await untilFirstEnds(
        signal,
        (ended) => this.#nextSetup(ended),
        (ended) => (this.#isOn ? this.#stayConnected(reporting, ended) : this.#stayOff(reporting, ended)),
      );
    }
    reporting.status({ state: 'off' });
  }

  async send(to: Recipient, content: OutboundContent, _clientId: string, signal: AbortSignal): Promise<SendOutcome> {
    try {
      return await (await this.#backend()).send(to, content, signal);
    } catch (error) {
      return { outcome: 'unavailable', cause: describeError(error) };
    }
  }

  async download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void> {
    return (await this.#backend()).download(attachment, path, signal);
  }

  async searchChats(query: string, signal: AbortSignal): Promise<FoundChat[]> {
    return (await this.#backend()).searchChats(query, signal);
  }

  async missingGrant(chat: FoundChat, signal: AbortSignal): Promise<AllowListEdit | undefined> {
    return (await this.#backend()).missingGrant?.(chat, signal);
  }

  reconnect(): void {
    this.#secretsVersion++;
    this.#changed.emit();
  }

  get #isOn(): boolean {
    return this.#parts.settings.get(this.#spec.switch) === true;
  }

  get #setup(): string {
    const route = this.#spec.route.map((key) => this.#parts.settings.get(key));
    return JSON.stringify(this.#isOn && [this.#secretsVersion, route]);
  }

  async #backend(): Promise<Backend> {
    if (!this.#isOn) throw new Error(`The channel ${this.id} is switched off`);
    const Service = await this.#spec.load();
    const setup = this.#setup;
    if (this.#opened?.setup !== setup) this.#opened = { setup, backend: new Service(this.#parts) };
    return this.#opened.backend;
  }

  async #nextSetup(signal: AbortSignal): Promise<void> {
    const before = this.#setup;
    const changed = new AbortController();
    const check = (): void => {
      if (this.#setup !== before) changed.abort();
    };
    const watches = [this.#parts.settings.onChange(check), this.#changed.on(check)];
    await Promise.allSettled([once(changed.signal, 'abort', { signal })]);
    for (const watch of watches) watch[Symbol.dispose]();
  }

  async #stayOff(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    sink.status({ state: 'off' });
    try {
      // What is written while the channel is off is history, not a backlog to answer.
      if (sink.cursor(START_CURSOR)) await sink.receive([], { name: START_CURSOR, value: '' });
    } catch (error) {
      this.#parts.log.warn(`${this.id}: switching off was not recorded. ${describeError(error)}`);
    }
    if (!signal.aborted) await once(signal, 'abort');
  }

  async #stayConnected(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    let failures = 0;
    const status: ChannelSink['status'] = (next) => {
      if (next.state === 'connected') failures = 0;
      sink.status(next);
    };
    status({ state: 'connecting' });
    while (!signal.aborted) {
      try {
        await (await this.#backend()).receive({ ...sink, status }, signal);
      } catch (error) {
        if (!signal.aborted) status({ state: 'retrying', cause: `${this.id}: ${describeError(error)}` });
      }
      await sleep(this.#parts.clock, Math.min(MAX_RETRY_MS, 2 ** failures++ * SECOND_MS), signal);
    }
  }

  #withoutRepeats(sink: ChannelSink): ChannelSink {
    const { log } = this.#parts;
    let reported: unknown;
    return {
      cursor: (name) => sink.cursor(name),
      receive: (messages, cursor) => sink.receive(messages, cursor),
      status: (status) => {
        if (isDeepStrictEqual(status, reported)) return;
        if (status.state === 'retrying') log.warn(`${status.cause}. Retrying.`);
        else if (reported || status.state !== 'off') log.info(`${this.id}: ${status.state}`);
        reported = status;
        sink.status(status);
      },
    };
  }
}
