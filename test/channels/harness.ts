import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Attachment, ChannelStatus, InboundMessage, OutboundContent } from '../../src/channels/channel.ts';
import { otherChannels } from '../../src/channels/others.ts';
import { Http } from '../../src/net/http.ts';
import { type ServiceId, type SimulatorOf, SIMULATORS } from '../simulators/chats/services.ts';
import { memorySecrets, recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { memorySettings } from '../support/settings.ts';

export const never = new AbortController().signal;
export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

/** A channel on its simulator, not yet running. HTTP timeouts keep real time, so that a leap does not fire them. */
export async function setUp<Id extends ServiceId>(id: Id, overrides: Record<string, unknown> = {}) {
  const clock = new TestClock({ speed: 10 });
  const sim = (await SIMULATORS[id].start({ clock })) as SimulatorOf<Id>;
  const stored = Object.entries(sim.secrets).map(([name, value]) => [`channels.${id}.${name}`, value]);
  const parts = {
    clock,
    http: new Http(() => ({}), {}),
    proxy: () => ({}),
    settings: memorySettings({ ...sim.settings, 'channels.wechatAi.pollSeconds': 0.5, ...overrides }),
    secrets: memorySecrets(Object.fromEntries(stored)),
    log: recordingLog(),
    version: '0.1.0',
  };
  const cursors = new Map<string, string>();
  const sink = {
    messages: [] as InboundMessage[],
    statuses: [] as ChannelStatus[],
    failures: 0,
    cursor: (name: string) => cursors.get(name),
    status: (status: ChannelStatus) => void sink.statuses.push(status),
    async receive(messages: InboundMessage[], cursor?: { name: string; value: string }) {
      if (messages.length > 0 && sink.failures-- > 0) throw new Error('The disk is full');
      sink.messages.push(...(JSON.parse(JSON.stringify(messages)) as InboundMessage[]));
      if (cursor) cursors.set(cursor.name, cursor.value);
    },
  };
  const create = () => otherChannels(parts).find((channel) => channel.id === id)!;
  const folder = tempFolder();
  let [taken, files] = [0, 0];
  let running: { stop: AbortController; done: Promise<void> } | undefined;

  const rig = {
    ...parts,
    sim,
    sink,
    channel: create(),
    alice: sim.member('Alice'),
    state: () => sink.statuses.at(-1)?.state,
    cause: () => JSON.stringify(sink.statuses.at(-1)),
    texts: () => sink.messages.map(({ text }) => text),
    until: (state: ChannelStatus['state']) => expect.poll(() => rig.state()).toBe(state),
    start() {
      const stop = new AbortController();
      running = { stop, done: rig.channel.run(sink, stop.signal) };
    },
    async connect() {
      rig.start();
      await rig.until('connected');
    },
    async stop() {
      running?.stop.abort();
      await running?.done;
    },
    /** Nothing but the cursors is kept. */
    async restart(whileClosed?: () => unknown) {
      await rig.stop();
      await clock.advance(2000);
      await whileClosed?.();
      rig.channel = create();
      await rig.connect();
    },
    /** Waits for the next message that the channel hands over. */
    async next() {
      await expect.poll(() => sink.messages.length).toBeGreaterThan(taken);
      return sink.messages[taken++]!;
    },
    send(chatId: string, content: string | OutboundContent, replyContext?: string) {
      const outbound: OutboundContent = typeof content === 'string' ? { kind: 'text', text: content } : content;
      return rig.channel.send({ chatId, replyContext }, outbound, 'id', never);
    },
    file(kind: 'image' | 'voice' | 'file', name: string, bytes: Buffer | string): OutboundContent {
      const path = join(folder, `out-${files++}`);
      writeFileSync(path, bytes);
      return { kind, path, name };
    },
    async download(attachment: Attachment | undefined) {
      const path = join(folder, `in-${files++}`);
      await rig.channel.download(attachment!, path, never);
      return readFileSync(path);
    },
  };
  onTestFinished(async () => {
    await rig.stop();
    await parts.http.close();
    await sim.close();
    expect(sim.violations).toEqual([]);
    for (const secret of Object.values(sim.secrets)) expect(parts.log.lines.join()).not.toContain(secret);
  });
  return rig;
}

export async function connected<Id extends ServiceId>(id: Id, overrides?: Record<string, unknown>) {
  const rig = await setUp(id, overrides);
  await rig.connect();
  return rig;
}
