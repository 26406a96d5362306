import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  body: Buffer;
  /** `performance.now()` when the last byte of the request came in. */
  at: number;
  /** Aborts when the connection closes before the response is complete. */
  hungUp: AbortSignal;
}

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

/** Serves on a free port of 127.0.0.1. A handler that throws is a bug in the test, so it is left to fail the run. */
export async function serveLoopback(handle: (exchange: Exchange) => void | Promise<void>): Promise<Loopback> {
  const server = createServer({ noDelay: true, keepAliveTimeout: 600_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    const connection = new AbortController();
    response.on('close', () => response.writableFinished || connection.abort());
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      const at = performance.now();
      const body = Buffer.concat(chunks.splice(0));
      void handle({ request, response, url: new URL(url + request.url), body, at, hungUp: connection.signal });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return { url, close };
}

/** Undefined unless the text holds a JSON object. Its fields are the caller's to check. */
export function parseObject<T extends object>(text: string): T | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}
