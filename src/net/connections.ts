import type { SecureContext } from 'node:tls';
import type { Dispatcher } from 'undici';
import Agent from 'undici/lib/dispatcher/agent.js';
import { SECOND_MS } from '../base/clock.ts';
import { loadSystemTrust } from './certificates.ts';
import type { Route } from './proxy.ts';
import { type Network, publicConnector, resolvePublic } from './public-network.ts';

/** Long enough to span the steps of a turn, short enough that routers still remember the connection. */
const KEEP_ALIVE_MS = 15 * SECOND_MS;

/** One pool of kept-alive connections for each route, made on first use. */
export class Connections {
  readonly #pools = new Map<string, Promise<Dispatcher>>();
  readonly #network: Network;
  #trust?: Promise<SecureContext>;

  constructor(network: Network) {
    this.#network = network;
  }

  /** A proxy resolves names by itself, so all that can be checked is what the name means here. */
  async publicPool(url: URL, route: Route): Promise<Dispatcher> {
    if (route.via === 'proxy') await resolvePublic(this.#network, url.hostname);
    return this.pool(url, route, route.via === 'direct');
  }

  pool(url: URL, route: Route, guarded = false): Promise<Dispatcher> {
    const secure = url.protocol === 'https:' || (route.via === 'proxy' && route.address.startsWith('https:'));
    const key = JSON.stringify([secure, route, guarded]);
    const pool = this.#pools.get(key) ?? this.#open(route, secure, guarded);
    this.#pools.set(key, pool);
    return pool;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#pools.values()].map(async (pool) => (await pool).destroy()));
  }

  async #open(route: Route, secure: boolean, guarded: boolean): Promise<Dispatcher> {
    const trust = secure ? { secureContext: await (this.#trust ??= loadSystemTrust()) } : {};
    if (route.via === 'direct') {
      const connect = guarded ? publicConnector(this.#network, trust) : trust;
      return new Agent({ keepAliveTimeout: KEEP_ALIVE_MS, connect });
    }

    // The address may hold a password, so the error leaves it out.
    if (!/^(https?|socks5?):$/.test(URL.parse(route.address)?.protocol ?? '')) {
      throw new Error('the proxy address is not valid; correct http.proxy or the proxy variables');
    }
    const { ProxyAgent } = await import('undici');
    const tls = { ...trust, rejectUnauthorized: route.strictSSL };
    return new ProxyAgent({
      uri: route.address,
      keepAliveTimeout: KEEP_ALIVE_MS,
      // Many proxies tunnel to port 443 only, so plain HTTP is forwarded instead.
      proxyTunnel: false,
      proxyTls: tls,
      requestTls: tls,
    });
  }
}
