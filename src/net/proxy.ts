import { BlockList, isIP } from 'node:net';
import { isLoopback } from '../settings/address.ts';

/** VS Code's `http.proxy`, `http.noProxy` and `http.proxyStrictSSL`. */
export interface ProxySettings {
  proxy?: string;
  noProxy?: readonly string[];
  proxyStrictSSL?: boolean;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export type Route = { via: 'direct' } | { via: 'proxy'; address: string; strictSSL: boolean };

/** As in VS Code, a setting replaces the variable of the same meaning. */
export function chooseRoute(url: URL, settings: ProxySettings, env: Environment, proxyLoopback = false): Route {
  const variable = (name: string): string | undefined => env[name]?.trim() || env[name.toUpperCase()]?.trim();
  const proxy =
    settings.proxy?.trim() ||
    (url.protocol === 'https:' && variable('https_proxy')) ||
    variable('http_proxy') ||
    variable('all_proxy');
  if (!proxy || (isLoopback(url) && !proxyLoopback)) return { via: 'direct' };

  const exceptions = settings.noProxy?.length ? settings.noProxy : (variable('no_proxy')?.split(/[\s,]+/) ?? []);
  if (exceptions.some((exception) => covers(exception.trim().toLowerCase(), url))) return { via: 'direct' };

  const address = proxy.includes('://') ? proxy.replace(/^socks5h:/, 'socks5:') : `http://${proxy}`;
  return { via: 'proxy', address, strictSSL: settings.proxyStrictSSL ?? true };
}

/** An exception is `*`, an address range, or a host with its subdomains and perhaps a port. */
function covers(exception: string, url: URL): boolean {
  if (exception === '*') return true;
  if (exception.includes('/')) return isInRange(url.hostname.replace(/^\[|\]$/g, ''), exception);
  if (isIP(exception) === 6) return url.hostname === `[${exception}]`;
  const domain = exception.replace(/^\*?\./, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return domain !== '' && [url.hostname, `${url.hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${domain}`));
}

function isInRange(address: string, range: string): boolean {
  const [, network = '', bits = ''] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  const version = isIP(network);
  if (version === 0 || version !== isIP(address) || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(address, family);
}
