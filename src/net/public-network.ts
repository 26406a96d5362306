import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { SecureContext } from 'node:tls';
import type { buildConnector } from 'undici';
import connector from 'undici/lib/core/connect.js';

/** Proxies such as Clash answer every name with a stand-in from this range, and lead it to the real host. */
const STAND_IN = /^198\.1[89]\./;

export interface Trust {
  secureContext?: SecureContext;
}

/** How names become addresses, and addresses sockets. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  /** Makes a connector that goes to these addresses, whatever the name resolves to by then. */
  connector(addresses: string[], trust: Trust): buildConnector.connector;
}

export const systemNetwork: Network = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  connector: (addresses, trust) =>
    connector({
      ...trust,
      autoSelectFamily: true,
      lookup: (_name, _options, found) =>
        found(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
    }),
};

/** The host's addresses. Throws unless every one of them is on the public internet. */
export async function resolvePublic(network: Network, hostname: string): Promise<string[]> {
  const host = hostname.replace(/^\[|\]$/g, '');
  const isName = isIP(host) === 0;
  const addresses = isName ? await network.resolve(host) : [host];
  const { default: ipaddr } = await import('ipaddr.js');
  const isPublic = (address: string): boolean => {
    const parsed = ipaddr.process(address);
    const isAssigned = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
    return (isAssigned && parsed.range() === 'unicast') || (isName && STAND_IN.test(address));
  };
  if (addresses.length === 0 || !addresses.every(isPublic)) {
    throw new Error('it is a private, loopback or link-local address, and only public ones are allowed');
  }
  return addresses;
}

/** Connects to the very addresses that were checked, so a name cannot change its answer in between. */
export function publicConnector(network: Network, trust: Trust): buildConnector.connector {
  return (target, done) => {
    resolvePublic(network, target.hostname)
      .then((addresses) => network.connector(addresses, trust)(target, done))
      .catch((error: Error) => done(error, null));
  };
}
