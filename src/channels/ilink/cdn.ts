import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { SECOND_MS } from '../../base/clock.ts';
import type { Http, HttpRequest, HttpResponse } from '../../net/http.ts';
import type { Settings } from '../../settings/settings.ts';
import { type Attachment, AttachmentTooLargeError } from '../channel.ts';
import { configuredAddress, isTrusted, UntrustedAddressError } from './addresses.ts';
import type { MediaLocator } from './messages.ts';
import { asText, type Fields } from './wire.ts';

const MAX_FILE_MB = 100;
/** What Tencent's own client takes. */
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024;
const CIPHER = 'aes-128-ecb';
const BLOCK_BYTES = 16;
const STALL_MS = 60 * SECOND_MS;
/** A transfer slower than 20 kB/s is given up. */
const SLOWEST_BYTES_PER_MS = 20;
/** A passing fault can look just like a bad file, so only a repeated one is believed. */
const UPLOAD_TRIES = 3;
const BAD_FILE_CODE = '-5102031';

/** A file, measured and given its key, as the service wants it announced. */
export interface Upload {
  path: string;
  fileKey: string;
  /** In hex. */
  key: string;
  md5: string;
  bytes: number;
  cipherBytes: number;
}

export class CdnError extends Error {
  /** The file itself was turned down, such as a picture that cannot be decoded. */
  readonly isAboutFile: boolean;

  constructor({ status, headers }: HttpResponse) {
    const detail = asText(headers['x-error-message']) ?? asText(headers['x-error-code']);
    const answer = status === 200 ? 'no reference to the file' : `HTTP ${status}`;
    super(`WeChat's file service answered with ${answer}${detail ? ` (${detail})` : ''}`);
    this.isAboutFile = [400, 413, 415].includes(status) || headers['x-error-code'] === BAD_FILE_CODE;
  }
}

export async function prepareUpload(path: string, signal: AbortSignal): Promise<Upload> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('Only a file can be sent');
  checkSize(stats.size);
  const md5 = createHash('md5');
  for await (const chunk of createReadStream(path, { signal })) md5.update(chunk as Buffer);
  return {
    path,
    fileKey: randomBytes(16).toString('hex'),
    key: randomBytes(16).toString('hex'),
    md5: md5.digest('hex'),
    bytes: stats.size,
    cipherBytes: (Math.floor(stats.size / BLOCK_BYTES) + 1) * BLOCK_BYTES,
  };
}

/** Moves encrypted files to and from WeChat's file service, as streams. */
export class Cdn {
  readonly #http: Http;
  readonly #settings: Settings;

  constructor(http: Http, settings: Settings) {
    this.#http = http;
    this.#settings = settings;
  }

  /** Takes the reply of `getuploadurl`, and returns the reference that a message carries. */
  async upload(upload: Upload, slot: Fields, signal: AbortSignal): Promise<string> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#post(upload, slot, signal);
      } catch (error) {
        if (!(error instanceof CdnError) || tries === UPLOAD_TRIES) throw error;
      }
    }
  }

  async #post(upload: Upload, slot: Fields, signal: AbortSignal): Promise<string> {
    const query = new URLSearchParams({
      encrypted_query_param: asText(slot.upload_param) ?? '',
      filekey: upload.fileKey,
    });
    const response = await this.#request(asText(slot.upload_full_url), `upload?${query.toString()}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/octet-stream', 'Content-Length': String(upload.cipherBytes) },
      body: Readable.from(encrypt(upload), { objectMode: false }),
      timeoutMs: STALL_MS + upload.cipherBytes / SLOWEST_BYTES_PER_MS,
      signal,
    });
    response.discard();
    const reference = asText(response.headers['x-encrypted-param']);
    if (response.status !== 200 || !reference) throw new CdnError(response);
    return reference;
  }

  async download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void> {
    checkSize(attachment.bytes ?? 0);
    const locator = JSON.parse(attachment.locator) as MediaLocator;
    const file = await open(path, 'wx', 0o600);
    try {
      await pipeline(limitSize(this.#read(locator, signal)), file.createWriteStream());
    } catch (error) {
      await file.close();
      await rm(path, { force: true });
      throw error;
    }
  }

  async *#read({ url, param = '', key }: MediaLocator, signal: AbortSignal): AsyncGenerator<Buffer> {
    const decipher = key === undefined ? undefined : createDecipheriv(CIPHER, Buffer.from(key, 'hex'), null);
    const path = `download?encrypted_query_param=${encodeURIComponent(param)}`;
    const response = await this.#request(url, path, { signal });
    try {
      if (response.status !== 200) throw new CdnError(response);
      checkSize(Number(response.headers['content-length'] ?? 0) - BLOCK_BYTES);
      for await (const chunk of response.body) yield decipher?.update(chunk) ?? chunk;
      if (decipher) yield decipher.final();
    } finally {
      response.discard();
    }
  }

  /** Goes to the address that the service gave, or else to `path` at the configured one. */
  #request(given: string | undefined, path: string, request: HttpRequest): Promise<HttpResponse> {
    const cdnBase = configuredAddress(this.#settings, 'ilink.cdnBaseUrl');
    const url = given ?? `${cdnBase}/${path}`;
    if (!isTrusted(url, [cdnBase, configuredAddress(this.#settings, 'ilink.baseUrl')])) {
      throw new UntrustedAddressError(url);
    }
    return this.#http.request(url, { ...request, stallMs: STALL_MS, direct: !this.#settings.get('ilink.cdnUseProxy') });
  }
}

async function* encrypt({ path, key }: Upload): AsyncGenerator<Buffer> {
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), null);
  for await (const chunk of createReadStream(path)) yield cipher.update(chunk as Buffer);
  yield cipher.final();
}

async function* limitSize(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    checkSize((bytes += chunk.length));
    yield chunk;
  }
}

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new AttachmentTooLargeError(`The file is larger than ${MAX_FILE_MB} MB`);
}
