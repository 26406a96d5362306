import type { Socket } from 'node:net';
import { type Duplex, PassThrough, Transform } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_MESSAGE_BYTES, openWire } from '../../src/windows/wire.ts';

const SECRET = Buffer.alloc(32, 1);
const CHALLENGE_BYTES = 32;

/** Two ends of a line that carries the follower's bytes in pieces of `size`, each after `change`. */
async function connect(size: number, change = (byte: number, _position: number) => byte) {
  let position = 0;
  const down = new PassThrough();
  const up = new Transform({
    readableObjectMode: true,
    transform(bytes: Buffer, _encoding, done) {
      const changed = Buffer.from(bytes.map((byte) => change(byte, position++)));
      for (let start = 0; start < changed.length; start += size) this.push(changed.subarray(start, start + size));
      done();
    },
  });
  const socket = (readable: Duplex, writable: Duplex) =>
    ({
      write: writable.write.bind(writable),
      [Symbol.asyncIterator]: () => readable[Symbol.asyncIterator](),
    }) as Socket;
  const [leader, follower] = await Promise.all([
    openWire(socket(up, down), SECRET, 'leader'),
    openWire(socket(down, up), SECRET, 'follower'),
  ]);
  return { leader, follower, hangUp: () => up.end() };
}

test('messages arrive whole and in order, however the bytes are cut', async () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.integer({ min: 1, max: 80 }), async (sent, size) => {
    const { leader, follower } = await connect(size);
    const messages = ['greeting', ...sent.map((value) => JSON.parse(JSON.stringify(value)))];
    for (const message of messages) follower.send(message);
    for (const message of messages) expect(await leader.receive()).toEqual(message);
  });
  await fc.assert(property, { seed: 10, numRuns: 50 });
});

test('a message with any bit changed is refused', async () => {
  const flips = fc.record({ at: fc.nat(CHALLENGE_BYTES + 28), bit: fc.nat(7) });
  const property = fc.property(flips, async ({ at, bit }) => {
    const { leader, follower, hangUp } = await connect(7, (byte, position) => byte ^ (position === at ? 1 << bit : 0));
    follower.send('greeting');
    hangUp();
    await expect(leader.receive()).rejects.toThrow(/does not know the secret|Closed/);
  });
  await fc.assert(property, { seed: 10 });
});

test('a message over the limit is refused before it is sent', async () => {
  const { follower } = await connect(1024);
  expect(() => follower.send('x'.repeat(MAX_MESSAGE_BYTES))).toThrow('at most');
});
