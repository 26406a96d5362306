import { isLoopback } from '../../settings/address.ts';
import type { Settings } from '../../settings/settings.ts';

type AddressKey = 'ilink.baseUrl' | 'ilink.cdnBaseUrl';

const TENCENT_DOMAINS = ['.weixin.qq.com', '.wechat.com'];

export function addressProblem(settings: Settings, key: AddressKey): string | undefined {
  const problem = settings.problemOf(key);
  return problem && `The setting wechat.${key} is not valid: ${problem}`;
}

/** Throws rather than take the default: whoever mistyped an address did not mean the real service. */
export function configuredAddress(settings: Settings, key: AddressKey): string {
  const problem = addressProblem(settings, key);
  if (problem) throw new Error(problem);
  return settings.get(key).replace(/\/+$/, '');
}

/** Whether an address that the service handed us may be sent tokens and files. */
export function isTrusted(address: string, configured: string[]): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const bases = configured.map((base) => new URL(base));
  if (isLoopback(url)) return /^https?:$/.test(url.protocol) && bases.some(isLoopback);
  return (
    url.protocol === 'https:' &&
    (TENCENT_DOMAINS.some((domain) => url.hostname.endsWith(domain)) || bases.some(({ host }) => host === url.host))
  );
}

export class UntrustedAddressError extends Error {
  constructor(address: string) {
    const url = URL.parse(address);
    super(
      `WeChat's service named an address that is not trusted (${url ? `${url.protocol}//${url.host}` : 'unreadable'})`,
    );
  }
}
