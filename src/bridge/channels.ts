import { describeError } from '../base/errors.ts';
import type { Channel, ChannelSink, ChannelStatus } from '../channels/channel.ts';
import type { Core } from './core.ts';

export interface Receiver {
  receive(channel: Channel, ...batch: Parameters<ChannelSink['receive']>): Promise<void>;
  connected(channel: Channel): void;
}

/** Runs the channels side by side for as long as the bridge is enabled. Each fails alone. */
export class Channels {
  readonly #core: Core;
  readonly #channels: readonly Channel[];
  readonly #statuses = new Map<string, ChannelStatus>();
  #listening: AbortController | undefined;
  #runs: Promise<unknown> = Promise.resolve();

  constructor(core: Core, channels: readonly Channel[]) {
    this.#core = core;
    this.#channels = channels;
  }

  get(id: string): Channel {
    const channel = this.#channels.find((candidate) => candidate.id === id);
    if (!channel) throw new Error(`There is no channel ${id}.`);
    return channel;
  }

  statusOf(id: string): ChannelStatus {
    return this.#statuses.get(id) ?? { state: this.#listening ? 'connecting' : 'off' };
  }

  statuses(): { id: string; status: ChannelStatus }[] {
    return this.#channels.map(({ id }) => ({ id, status: this.statusOf(id) }));
  }

  listen(receiver: Receiver): void {
    if (this.#listening) return;
    const { signal } = (this.#listening = new AbortController());
    // A new run waits for the last to end: two pollers would take each other's messages.
    this.#runs = this.#runs.then(() => Promise.all(this.#channels.map((each) => this.#run(each, receiver, signal))));
    this.#core.desk.changed('state');
  }

  async stop(): Promise<void> {
    this.#listening?.abort();
    this.#listening = undefined;
    this.#statuses.clear();
    this.#core.desk.changed('state');
    await this.#runs;
  }

  async #run(channel: Channel, receiver: Receiver, signal: AbortSignal): Promise<void> {
    const { store, desk, log } = this.#core;
    const sink: ChannelSink = {
      cursor: (name) =>
        store.get<{ value: string }>('SELECT value FROM cursors WHERE name = ?', `${channel.id}:${name}`)?.value,
      receive: (messages, cursor) =>
        receiver.receive(channel, messages, cursor && { ...cursor, name: `${channel.id}:${cursor.name}` }),
      status: (status) => {
        if (signal.aborted) return;
        this.#statuses.set(channel.id, status);
        desk.changed('state');
        if (status.state === 'connected') receiver.connected(channel);
      },
    };
    try {
      if (!signal.aborted) await channel.run(sink, signal);
    } catch (error) {
      log.error(`Channel ${channel.id} stopped: ${describeError(error)}`);
      sink.status({ state: 'retrying', cause: describeError(error) });
    }
  }
}
