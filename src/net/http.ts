import { addAbortListener, setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import request from 'undici/lib/api/api-request.js';
import { type Clock, systemClock } from '../base/clock.ts';
import { Connections } from './connections.ts';
import { HttpError } from './http-error.ts';
import { chooseRoute, type Environment, type ProxySettings, type Route } from './proxy.ts';
import { type Network, systemNetwork } from './public-network.ts';

/** Far above any JSON reply, and small enough to hold in memory. */
const MAX_TEXT_BYTES = 16 * 1024 * 1024;
const TIMED_OUT = new Error('Timed out');

export interface HttpRequest {
  method?: Dispatcher.HttpMethod;
  headers?: Record<string, string>;
  /** A stream goes out chunked unless the headers give its `content-length`. */
  body?: string | Uint8Array | Readable;
  signal?: AbortSignal;
  /** For the whole exchange, from connecting to the last byte of the body. */
  timeoutMs?: number;
  /** The longest silence, for replies of unknown length. Five minutes by default. */
  stallMs?: number;
  /** Ignores the proxy. */
  direct?: boolean;
  /** Refuses private, loopback and link-local addresses, for an address that the user did not configure. */
  publicOnly?: boolean;
}

/** Read the body once, in one of four ways. Reading fails with an `HttpError`. */
export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Dispatcher.ResponseData['headers'];
  /** Leaving the loop early closes the connection. */
  body: AsyncIterable<Buffer>;
  bytes(maxBytes: number): Promise<Buffer>;
  text(maxBytes?: number): Promise<string>;
  discard(): void;
}

export interface HttpOptions {
  clock?: Clock;
  /** Lets loopback addresses go through the proxy too. */
  proxyLoopback?: boolean;
  /** Serves the requests that are `publicOnly`. */
  network?: Network;
}

/** HTTP with keep-alive, the user's proxy and the system's certificates. Redirects are not followed. */
export class Http {
  readonly #connections: Connections;
  readonly #closed = new AbortController();
  readonly #route: (url: URL) => Route;
  readonly #clock: Clock;

  constructor(proxySettings: () => ProxySettings, env: Environment = process.env, options: HttpOptions = {}) {
    this.#connections = new Connections(options.network ?? systemNetwork);
    this.#route = (url) => chooseRoute(url, proxySettings(), env, options.proxyLoopback);
    this.#clock = options.clock ?? systemClock;
    setMaxListeners(0, this.#closed.signal);
  }

  /** Resolves when the headers are in, whatever the status. Rejects with an `HttpError`. */
  async request(address: string | URL, options: HttpRequest = {}): Promise<HttpResponse> {
    const url = URL.parse(String(address));
    if (!url) throw new HttpError('an invalid address', 'network', false);

    const { method = 'GET', headers, body, timeoutMs, stallMs, direct, publicOnly } = options;
    const { signal, release } = this.#limit(timeoutMs, options.signal);
    let started = false;
    const explain = (error: unknown): HttpError =>
      signal.aborted
        ? new HttpError(url.host, signal.reason === TIMED_OUT ? 'timeout' : 'aborted', started)
        : new HttpError(url.host, 'network', started, error);

    try {
      signal.throwIfAborted();
      const route: Route = direct ? { via: 'direct' } : this.#route(url);
      const pool = await (publicOnly
        ? unlessAborted(this.#connections.publicPool(url, route), signal)
        : this.#connections.pool(url, route));
      const watched = pool.compose(onRequestStart(() => (started = true)));
      const target = {
        origin: url.origin,
        path: url.pathname + url.search,
        headersTimeout: stallMs,
        bodyTimeout: stallMs,
      };
      const reply = await unlessAborted(request.call(watched, { ...target, method, headers, body, signal }), signal);
      reply.body.once('close', release);
      return toResponse(reply, url.host, explain);
    } catch (error) {
      release();
      throw explain(error);
    }
  }

  /** Cancels whatever is in flight. */
  async close(): Promise<void> {
    this.#closed.abort();
    await this.#connections.close();
  }

  /** Not `AbortSignal.any`, which in Node 22 leaves a little memory on a long-lived signal with every call. */
  #limit(timeoutMs: number | undefined, caller: AbortSignal | undefined): { signal: AbortSignal; release: () => void } {
    const limit = new AbortController();
    const sources = caller ? [this.#closed.signal, caller] : [this.#closed.signal];
    if (sources.some((source) => source.aborted)) limit.abort();
    const holds = sources.map((source) => addAbortListener(source, () => limit.abort()));
    // After a freeze, timers run before sockets are read, and a reply that came in time must not be thrown away.
    const timeOut = (): void => void setImmediate(() => limit.abort(TIMED_OUT));
    if (timeoutMs !== undefined) holds.push(this.#clock.after(timeoutMs, timeOut));
    return { signal: limit.signal, release: () => holds.forEach((hold) => hold[Symbol.dispose]()) };
  }
}

/** Tells when a connection stands and the request is about to be written to it. */
function onRequestStart(notify: () => void): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (options, handler) =>
    dispatch(options, {
      onRequestStart(controller, context) {
        notify();
        handler.onRequestStart?.(controller, context);
      },
      onResponseStart: (...args) => handler.onResponseStart?.(...args),
      onResponseData: (...args) => handler.onResponseData?.(...args),
      onResponseEnd: (...args) => handler.onResponseEnd?.(...args),
      onResponseError: (...args) => handler.onResponseError?.(...args),
    });
}

/** undici looks at the signal only once it has a connection, and connecting can hang. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    void work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

function toResponse(
  reply: Dispatcher.ResponseData,
  host: string,
  explain: (error: unknown) => HttpError,
): HttpResponse {
  async function* read(): AsyncGenerator<Buffer> {
    try {
      yield* reply.body as AsyncIterable<Buffer>;
    } catch (error) {
      throw explain(error);
    }
  }
  const body = read();
  async function bytes(maxBytes: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > maxBytes) throw new HttpError(host, 'too-large', true);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }
  return {
    status: reply.statusCode,
    headers: reply.headers,
    body,
    bytes,
    text: async (maxBytes = MAX_TEXT_BYTES) => new TextDecoder().decode(await bytes(maxBytes)),
    discard: () => void reply.body.dump(),
  };
}
