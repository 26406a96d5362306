import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import type { Exchange } from '../loopback.ts';
import type { Service } from './service.ts';
import { INVALID_ARGUMENTS, randomHex, type MediaItem, type Reply, type RequestBody } from './wire.ts';

const MEDIA_TYPE = { image: 1, video: 2, file: 3, voice: 4 } as const;
const HEX_16_BYTES = /^[0-9a-f]{32}$/i;

/** `hex` is base64 of the key's hex text and `raw` base64 of its bytes; the last two are for images. */
export type KeyEncoding = 'hex' | 'raw' | 'aeskey' | 'none';

export const md5 = (data: Uint8Array | string) => createHash('md5').update(data).digest('hex');
const cipherSize = (plainSize: number) => (Math.floor(plainSize / 16) + 1) * 16;
const base64 = (text: string) => Buffer.from(text).toString('base64');
// Holds characters that a client must escape when it builds a URL.
const newParam = () => `${randomHex(12)}+/${randomHex(4)}==`;

export class Cdn {
  readonly #service: Service;
  readonly #announced = new Map<string, RequestBody>();
  readonly #uploaded = new Map<string, { announced: RequestBody; bytes: Buffer }>();
  readonly #downloads = new Map<string, Buffer>();

  constructor(service: Service) {
    this.#service = service;
  }

  announce(body: RequestBody): Reply {
    const { filekey = '', aeskey = '', rawfilemd5 = '', to_user_id, rawsize, filesize, media_type } = body;
    const wellFormed =
      [filekey, aeskey, rawfilemd5].every((field) => HEX_16_BYTES.test(field)) &&
      [rawsize, filesize, media_type].every(Number.isInteger);
    if (!wellFormed || !to_user_id) return INVALID_ARGUMENTS;
    const param = newParam();
    this.#announced.set(param, body);
    if (this.#service.faults.uploadParamOnly) return { upload_param: param };
    const query = new URLSearchParams({ encrypted_query_param: param, filekey });
    return { upload_full_url: `${this.#service.urls.cdn}/upload?${query.toString()}` };
  }

  upload({ request, response, url, body }: Exchange) {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const announced = this.#announced.get(url.searchParams.get('encrypted_query_param') ?? '');
    if (!announced || announced.filekey !== url.searchParams.get('filekey')) {
      return response.writeHead(400, { 'x-error-message': 'unknown upload' }).end();
    }
    const bytes = decrypt(body, announced.aeskey!);
    const asAnnounced =
      bytes &&
      body.length === announced.filesize &&
      bytes.length === announced.rawsize &&
      md5(bytes) === announced.rawfilemd5?.toLowerCase() &&
      fitsMediaType(bytes, announced.media_type);
    if (!asAnnounced) return response.writeHead(500, { 'x-error-code': '-5102031' }).end();
    const reference = newParam();
    this.#uploaded.set(reference, { announced, bytes });
    return response.writeHead(200, { 'x-encrypted-param': reference }).end();
  }

  download({ request, response, url }: Exchange) {
    const bytes = this.#downloads.get(url.searchParams.get('encrypted_query_param') ?? '');
    if (request.method !== 'GET' || !bytes) return response.writeHead(404).end();
    return response.writeHead(200, { 'content-length': bytes.length }).end(bytes);
  }

  /** What the phone makes of an item: nothing for a wrong reference, no bytes for a wrong key or size. */
  open(kind: 'image' | 'file' | 'video', item: MediaItem | undefined, userId: string) {
    const upload = this.#uploaded.get(item?.media?.encrypt_query_param ?? '');
    if (!item || upload?.announced.media_type !== MEDIA_TYPE[kind] || upload.announced.to_user_id !== userId) return;
    const size = upload.bytes.length;
    const sizeFits =
      kind === 'file'
        ? item.len === String(size)
        : (kind === 'image' ? item.mid_size : item.video_size) === cipherSize(size);
    const opens = sizeFits && item.media?.aes_key === base64(upload.announced.aeskey!);
    return opens ? { bytes: upload.bytes } : { broken: true };
  }

  /** Stores what a user sends, and gives the fields of the item that lead to it. */
  store(bytes: Uint8Array, encoding: KeyEncoding, fullUrl: boolean) {
    const [key, param] = [randomBytes(16), newParam()];
    const cipher = createCipheriv('aes-128-ecb', key, null);
    this.#downloads.set(param, Buffer.concat(encoding === 'none' ? [bytes] : [cipher.update(bytes), cipher.final()]));
    const hex = key.toString('hex');
    const keys = { hex: base64(hex), raw: key.toString('base64'), aeskey: undefined, none: undefined };
    const url = `${this.#service.urls.cdn}/download?encrypted_query_param=${encodeURIComponent(param)}`;
    return {
      media: { encrypt_query_param: param, aes_key: keys[encoding], full_url: fullUrl ? url : undefined },
      aeskey: encoding === 'aeskey' ? hex : undefined,
    };
  }
}

function decrypt(bytes: Buffer, hexKey: string) {
  const decipher = createDecipheriv('aes-128-ecb', Buffer.from(hexKey, 'hex'), null);
  try {
    return Buffer.concat([decipher.update(bytes), decipher.final()]);
  } catch {
    return undefined;
  }
}

function fitsMediaType(bytes: Buffer, mediaType: number | undefined) {
  const start = bytes.toString('latin1', 0, 16);
  const isImage = /^(\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF.{4}WEBP)/s.test(start);
  if (mediaType === MEDIA_TYPE.image) return isImage;
  if (mediaType === MEDIA_TYPE.video) return !isImage;
  if (mediaType === MEDIA_TYPE.voice) return /#!(SILK|AMR)/.test(start);
  return mediaType === MEDIA_TYPE.file;
}
