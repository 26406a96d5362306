import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { deserialize, serialize } from 'node:v8';

/** For the arguments of one call, and for its result. Anything larger should travel as a path. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
/** All that a peer can make us hold before it has proved itself. */
const MAX_GREETING_BYTES = 1024;
const CHALLENGE_BYTES = 32;
const LENGTH_BYTES = 4;
const TAG_BYTES = 16;
const CIPHER = 'aes-256-gcm';

/** The other end went away, which windows do all the time. */
export class HangUp extends Error {}

export interface Wire {
  send(message: unknown): void;
  /** One at a time. Rejects with HangUp at the end. */
  receive(): Promise<unknown>;
}

/**
 * Other users of the machine can reach the address. So each side sends a challenge, and every message is sealed with a
 * key made from both challenges and the secret: a stranger can neither answer nor sit between two windows.
 */
export async function openWire(socket: Socket, secret: Buffer, role: 'leader' | 'follower'): Promise<Wire> {
  const read = exactReader(socket);
  const ours = randomBytes(CHALLENGE_BYTES);
  socket.write(ours);
  const theirs = await read(CHALLENGE_BYTES);
  const key = (sender: string, first: Buffer, second: Buffer): Buffer =>
    createHmac('sha256', secret).update(sender).update(first).update(second).digest();
  const sendKey = key(role, ours, theirs);
  const receiveKey = key(role === 'leader' ? 'follower' : 'leader', theirs, ours);
  let sent = 0;
  let received = 0;
  return {
    send(message) {
      const plain = serialize(message);
      if (plain.length > MAX_MESSAGE_BYTES) {
        throw new RangeError(`A message between windows holds ${MAX_MESSAGE_BYTES} bytes at most, not ${plain.length}`);
      }
      const length = Buffer.alloc(LENGTH_BYTES);
      length.writeUInt32LE(plain.length);
      const cipher = createCipheriv(CIPHER, sendKey, nonce(sent++));
      socket.write(Buffer.concat([length, cipher.update(plain), cipher.final(), cipher.getAuthTag()]));
    },
    async receive() {
      const length = (await read(LENGTH_BYTES)).readUInt32LE();
      if (length > (received === 0 ? MAX_GREETING_BYTES : MAX_MESSAGE_BYTES)) throw stranger();
      const sealed = await read(length + TAG_BYTES);
      const decipher = createDecipheriv(CIPHER, receiveKey, nonce(received++)).setAuthTag(sealed.subarray(length));
      const plain = decipher.update(sealed.subarray(0, length));
      try {
        decipher.final();
      } catch {
        throw stranger();
      }
      return deserialize(plain) as unknown;
    },
  };
}

function stranger(): Error {
  return new Error('The other end does not know the secret of this data folder');
}

function nonce(count: number): Buffer {
  const bytes = Buffer.alloc(12);
  bytes.writeUIntLE(count, 0, 6);
  return bytes;
}

function exactReader(socket: Socket): (length: number) => Promise<Buffer> {
  const chunks: AsyncIterator<Buffer, undefined> = socket[Symbol.asyncIterator]();
  let rest: Buffer = Buffer.alloc(0);
  return async (length) => {
    const bytes = Buffer.alloc(length);
    for (let filled = 0; filled < length;) {
      if (rest.length === 0) {
        const next = await chunks.next().catch((cause: unknown) => Promise.reject(new HangUp('Lost', { cause })));
        if (next.done) throw new HangUp('Closed');
        rest = next.value;
      }
      const copied = rest.copy(bytes, filled);
      rest = rest.subarray(copied);
      filled += copied;
    }
    return bytes;
  };
}
