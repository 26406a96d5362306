import * as z from 'zod';

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

export const httpAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with https:// or http://',
});

/** An address that may be trusted with a token. */
export const secureAddress = z
  .string()
  .trim()
  .refine((address) => {
    const url = URL.parse(address);
    return url !== null && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)));
  }, 'Must be an https:// address; http:// is allowed for this computer only');
