import { randomUUID } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import type {
  ChannelSink,
  ChannelStatus,
  InboundMessage,
  OutboundContent,
  Recipient,
} from '../../../src/channels/channel.ts';
import { IlinkChannel } from '../../../src/channels/ilink/channel.ts';
import { Http } from '../../../src/net/http.ts';
import { IlinkSimulator } from '../../simulators/ilink/simulator.ts';
import { memorySecrets, recordingLog } from '../../support/basics.ts';
import { TestClock } from '../../support/clock.ts';
import { memorySettings } from '../../support/settings.ts';

export const never = new AbortController().signal;

class RecordingSink implements ChannelSink {
  readonly messages: InboundMessage[] = [];
  readonly statuses: ChannelStatus[] = [];
  readonly cursors = new Map<string, string>();
  failures = 0;

  cursor(name: string) {
    return this.cursors.get(name);
  }

  async receive(messages: InboundMessage[], cursor?: { name: string; value: string }) {
    if (this.failures-- > 0) throw new Error('The disk is full');
    this.messages.push(...messages);
    if (cursor) this.cursors.set(cursor.name, cursor.value);
  }

  status(status: ChannelStatus) {
    this.statuses.push(status);
  }
}

/** A channel on the simulator, not yet running. The service and the sockets keep real time; `clock` is the channel's. */
export async function setUp({ speed = 1 } = {}) {
  const [clock, serviceClock, httpClock] = [new TestClock({ speed }), new TestClock(), new TestClock()];
  const sim = await IlinkSimulator.start({ clock: serviceClock, burstSends: Infinity });
  const http = new Http(() => ({}), {}, { clock: httpClock });
  const settings = memorySettings({ 'ilink.baseUrl': sim.baseUrl, 'ilink.cdnBaseUrl': sim.cdnBaseUrl });
  const options = {
    http,
    settings,
    clock,
    secrets: memorySecrets(),
    log: recordingLog(),
    secretName: 'login',
    version: '0.1.0',
  };
  const channel = new IlinkChannel(options);
  const sink = new RecordingSink();
  const phone = sim.phone();
  const stopped = new AbortController();
  let running: Promise<void> | undefined;

  const stop = async () => {
    stopped.abort();
    await running;
  };
  onTestFinished(async () => {
    await stop();
    await http.close();
    await sim.close();
    expect(sim.violations).toEqual([]);
  });

  /** Waits for the next message that the channel hands over. */
  let taken = 0;
  const next = async () => {
    await expect.poll(() => sink.messages.length).toBeGreaterThan(taken);
    return sink.messages[taken++]!;
  };
  return {
    ...options,
    options,
    sim,
    phone,
    channel,
    sink,
    serviceClock,
    httpClock,
    stop,
    next,
    start: () => void (running = channel.run(sink, stopped.signal)),
    state: () => sink.statuses.at(-1)?.state,
    send: (to: Recipient, content: string | OutboundContent, clientId: string = randomUUID()) =>
      channel.send(to, typeof content === 'string' ? { kind: 'text', text: content } : content, clientId, never),
  };
}

/** Logged in, with a poll open. */
export async function connected(options?: { speed: number }) {
  const world = await setUp(options);
  await world.channel.addAccount(world.phone.bind({ sameHost: false }));
  world.start();
  await expect.poll(() => [world.state(), world.sim.openPolls]).toEqual(['connected', 1]);
  return world;
}

/** The user has written, so `chat` may be answered. */
export async function chatting() {
  const world = await connected();
  world.phone.send('hi');
  return { ...world, chat: await world.next() };
}
