import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface PrivateSocket {
  path: string;
  close(): Promise<void>;
}

/**
 * Only this user can talk to it: it lies in a folder of mode 0700, and Windows lets no other user write to a pipe.
 * A port with a token would not do, since agents put their MCP settings on command lines that every user can list.
 */
export async function listenPrivately(serve: (socket: Socket) => void): Promise<PrivateSocket> {
  const folder = process.platform === 'win32' ? undefined : await mkdtemp(join(tmpdir(), 'wechat-agent-'));
  const path = folder ? join(folder, 'socket') : `\\\\.\\pipe\\wechat-agent-${randomUUID()}`;
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
    serve(socket);
  });
  await once(server.listen(path), 'listening');
  return {
    path,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      if (folder) await rm(folder, { recursive: true, force: true });
    },
  };
}
