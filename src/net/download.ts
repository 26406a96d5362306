import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { errorCode } from '../base/errors.ts';
import { HttpError } from './http-error.ts';
import type { Http } from './http.ts';

/** A site that needs more is going in circles. */
const MAX_REDIRECTS = 8;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface DownloadOptions {
  maxBytes: number;
  signal: AbortSignal;
  /** They follow every redirect, so none may hold a key. */
  headers?: Record<string, string>;
  /** True for an address that the user configured, which need not be public. */
  isTrusted(url: URL): boolean;
}

export interface Download {
  /** After redirects. */
  url: string;
  contentType: string;
  bytes: Buffer;
}

/** A GET that follows redirects and checks each hop anew. Any status but success is an error. */
export async function download(http: Http, address: string, options: DownloadOptions): Promise<Download> {
  const { maxBytes, signal } = options;
  const headers = { ...options.headers, 'accept-encoding': 'gzip' };
  let url = webAddress(address);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await http.request(url, { headers, signal, publicOnly: !options.isTrusted(url) });
    const header = (name: string): string => [response.headers[name] ?? ''].flat().at(-1) ?? '';
    if (response.status < 300) {
      const body = await response.bytes(maxBytes);
      const bytes = header('content-encoding') === 'gzip' ? await unpack(body, maxBytes, url) : body;
      return { url: url.href, contentType: header('content-type'), bytes };
    }
    response.discard();
    if (!REDIRECTS.includes(response.status) || !header('location')) {
      throw new Error(`${url.host} answered with HTTP ${response.status}.`);
    }
    url = webAddress(header('location'), url);
  }
  throw new Error(`${url.host} redirects too many times.`);
}

export function webAddress(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new Error('The address must start with https:// or http://.');
  }
  return url;
}

async function unpack(body: Buffer, maxOutputLength: number, { host }: URL): Promise<Buffer> {
  try {
    return await promisify(gunzip)(body, { maxOutputLength });
  } catch (error) {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? new HttpError(host, 'too-large', true) : error;
  }
}
