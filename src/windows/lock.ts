import { once } from 'node:events';
import { constants } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { createServer, type Server, type Socket } from 'node:net';
import { errorCode } from '../base/errors.ts';
import { PRIVATE_FILE } from '../store/disk.ts';
import type { MeetingPoint } from './meeting-point.ts';

/** From the BSD fcntl.h. Node passes the flag on but has no name for it. */
const O_EXLOCK = 0x20;

/** The right to lead. The OS takes it back when its holder dies, and at no other time. No child process inherits it. */
export interface Lock {
  /** Emits a `connection` for each window that comes to follow. */
  server: Server;
  /** Also hangs up on every window, which is how they learn of it. */
  release(): Promise<void>;
}

/** Resolves to nothing while another window holds the lock. */
export async function tryLock({ address, lockFile }: MeetingPoint): Promise<Lock | undefined> {
  let file: FileHandle | undefined;
  try {
    if (lockFile) {
      file = await open(lockFile, constants.O_RDWR | constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, PRIVATE_FILE);
      // Only the lock's holder gets here, so this can only be a dead leader's socket.
      await rm(address, { force: true });
    }
    return await listen(address, file);
  } catch (error) {
    await file?.close();
    if (errorCode(error) === 'EADDRINUSE' || errorCode(error) === 'EAGAIN') return undefined;
    throw error;
  }
}

async function listen(address: string, file: FileHandle | undefined): Promise<Lock> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen({ path: address, exclusive: true }), 'listening');
  return {
    server,
    async release() {
      const closed = once(server.close(), 'close');
      await file?.close();
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
