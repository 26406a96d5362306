import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Channel, InboundMessage } from '../../src/channels/channel.ts';
import { SERVICE_IDS, type ServiceId } from '../simulators/chats/services.ts';
import { tempFolder } from '../support/basics.ts';
import { connected, never, PNG } from './harness.ts';
import { connected as connectedIlink } from './ilink/harness.ts';

/** A connected channel and one private chat on it. */
interface Subject {
  channel: Channel;
  userId: string;
  sink: { messages: InboundMessage[]; failures: number };
  now(): number;
  write(text: string): unknown;
  sendPicture(): unknown;
  shown(): { text: string; fileName?: string; bytes?: Buffer }[];
  next(): Promise<InboundMessage>;
  state(): string | undefined;
  stop(): Promise<void>;
  closeService(): Promise<unknown>;
}

async function ilink(): Promise<Subject> {
  const rig = await connectedIlink({ speed: 10 });
  const { phone } = rig;
  return {
    ...rig,
    userId: phone.userId,
    now: () => rig.serviceClock.now(),
    write: (text) => phone.send(text),
    sendPicture: () => phone.sendImage(PNG),
    shown: () => phone.view,
    closeService: () => rig.sim.close(),
  };
}

async function other(id: ServiceId): Promise<Subject> {
  const rig = await connected(id);
  const chat = rig.sim.direct(rig.alice);
  await rig.clock.advance(2000);
  return {
    ...rig,
    userId: rig.alice.id,
    now: () => rig.clock.now(),
    write: (text) => chat.write(rig.alice, text),
    sendPicture: () => chat.post(rig.alice, { kind: 'image', bytes: PNG }),
    shown: () => chat.view,
    closeService: () => rig.sim.close(),
  };
}

describe.each(['ilink', ...SERVICE_IDS] as const)('%s', (id) => {
  const start = () => (id === 'ilink' ? ilink() : other(id));

  test('hands over a private message as written, dated no earlier than it was', async () => {
    const subject = await start();
    const before = subject.now();
    subject.write('你好 😀\n"second" line');
    const message = await subject.next();
    const { userId } = subject;
    expect(message).toMatchObject({ chatId: userId, isGroup: false, sender: { id: userId }, attachments: [] });
    expect(message.text).toBe('你好 😀\n"second" line');
    expect(message.createdAt).toBeGreaterThanOrEqual(before);
    expect(message.createdAt).toBeLessThan(subject.now() + 1100);
  });

  test('keeps the order of a burst, and tells identical messages apart by id and by time', async () => {
    const subject = await start();
    const texts = ['ok', 'ok', 'ok', ...Array.from({ length: 60 }, (_, index) => `number ${index}`)];
    for (const text of texts) subject.write(text);
    await expect.poll(() => subject.sink.messages.map(({ text }) => text)).toEqual(texts);
    expect(new Set(subject.sink.messages.map((message) => message.id)).size).toBe(texts.length);
    expect(new Set(subject.sink.messages.slice(0, 3).map(({ createdAt }) => createdAt)).size).toBe(3);
  });

  test('offers a message again when it could not be stored', async () => {
    const subject = await start();
    subject.sink.failures = 1;
    subject.write('keep me');
    expect((await subject.next()).text).toBe('keep me');
    expect(subject.sink.failures).toBeLessThan(0);
  });

  test('shows a text of the greatest length once, and does not hear its own words', async () => {
    const subject = await start();
    subject.write('hi');
    const text = '长'.repeat(subject.channel.limits.maxChars);
    const result = await subject.channel.send(await subject.next(), { kind: 'text', text }, 'one', never);
    expect(result.outcome).toBe('sent');
    expect(subject.shown().map((bubble) => bubble.text)).toEqual([text]);
    subject.write('after');
    expect((await subject.next()).text).toBe('after');
  });

  test('sends a file if it says that it can, and rejects it otherwise', async () => {
    const subject = await start();
    subject.write('hi');
    const path = join(tempFolder(), 'spooled');
    writeFileSync(path, 'report');
    const result = await subject.channel.send(
      await subject.next(),
      { kind: 'file', path, name: '报告.md' },
      'a',
      never,
    );
    const shown = subject.shown().map(({ fileName, bytes }) => [fileName, bytes?.toString()]);
    const expected = subject.channel.abilities.files ? ['sent', [['报告.md', 'report']]] : ['rejected', []];
    expect([result.outcome, shown]).toEqual(expected);
  });

  test('downloads a picture, and leaves no file behind when it cannot', async () => {
    const subject = await start();
    subject.sendPicture();
    const [attachment] = (await subject.next()).attachments;
    const folder = tempFolder();
    await subject.channel.download(attachment!, join(folder, 'first'), never);
    expect([attachment?.kind, readFileSync(join(folder, 'first'))]).toEqual(['image', PNG]);
    const aborted = subject.channel.download(attachment!, join(folder, 'second'), AbortSignal.abort());
    await expect(aborted).rejects.toBeInstanceOf(Error);
    expect(existsSync(join(folder, 'second'))).toBe(false);
  });

  test('outlasts its service, says so, and ends when it is told to', async () => {
    const subject = await start();
    subject.write('hi');
    const chat = await subject.next();
    await subject.closeService();
    await expect.poll(() => subject.state()).toBe('retrying');
    const result = await subject.channel.send(chat, { kind: 'text', text: 'anyone?' }, 'one', never);
    expect(result.outcome).toBe('unavailable');
    await subject.stop();
    expect(subject.state()).toBe('off');
  });
});
