import { type Clock, MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { parseReply, send } from '../../models/calls.ts';
import type { Endpoint } from '../../models/endpoint.ts';
import { ModelError } from '../../models/errors.ts';
import { asObjects, asText, type JsonObject } from '../../models/json.ts';
import { download } from '../../net/download.ts';
import type { Http, HttpRequest } from '../../net/http.ts';
import { MEGABYTE } from '../files/bytes.ts';
import { asPicture } from './picture.ts';
import type { Media } from './temporary-file.ts';

/** Slow models draw for two minutes. */
const DRAW_LIMIT_MS = 3 * MINUTE_MS;
const SPEAK_LIMIT_MS = MINUTE_MS;
/** Together they outlast most per-minute limits. */
const RATE_LIMIT_PAUSES_MS = [2 * SECOND_MS, 10 * SECOND_MS, 30 * SECOND_MS];
/** A 4K picture in base64, with room to spare. */
const MAX_REPLY_BYTES = 32 * MEGABYTE;

export interface MediaService {
  http: Http;
  clock: Clock;
  endpoint: Endpoint;
  signal: AbortSignal;
}

export async function draw(service: MediaService, request: { prompt: string; size?: string }): Promise<Media> {
  const { http, endpoint, signal } = service;
  const reply = await askToDraw(service, request);
  const [first = {}] = asObjects(reply.data ?? reply.images);
  const address = asText(first.url);
  const base64 = asText(first.b64_json) || (address.startsWith('data:') ? address : '');
  const isTrusted = ({ origin }: URL): boolean => origin === new URL(endpoint.baseUrl).origin;
  const bytes =
    address && !base64
      ? (await download(http, address, { maxBytes: MAX_REPLY_BYTES, signal, isTrusted })).bytes
      : Buffer.from(base64.slice(base64.indexOf(',') + 1), 'base64');
  const picture = asPicture(bytes);
  if (!picture) throw new ModelError('rejected', endpoint.ref, 'the reply holds no picture');
  return picture;
}

export async function speak(
  service: MediaService,
  request: { input: string; voice: string; instructions?: string },
): Promise<Media> {
  const { http, endpoint } = service;
  const response = await send(http, endpoint, '/audio/speech', post(service, request, SPEAK_LIMIT_MS));
  const bytes = await response.bytes(MAX_REPLY_BYTES);
  const format = /^audio\/(?:x-)?(\w+)/.exec(String(response.headers['content-type']))?.[1];
  if (!format || bytes.length === 0) throw new ModelError('rejected', endpoint.ref, 'the reply holds no audio');
  return { name: `voice.${format === 'mpeg' ? 'mp3' : format}`, bytes };
}

async function askToDraw(service: MediaService, request: object): Promise<JsonObject> {
  const { http, endpoint, clock, signal } = service;
  for (let attempt = 0; ; attempt++) {
    try {
      const response = await send(http, endpoint, '/images/generations', post(service, request, DRAW_LIMIT_MS));
      return parseReply(endpoint, await response.text(MAX_REPLY_BYTES));
    } catch (error) {
      const pauseMs = RATE_LIMIT_PAUSES_MS[attempt];
      if (pauseMs === undefined || !(error instanceof ModelError && error.fault === 'rate-limited')) throw error;
      await sleep(clock, pauseMs, signal);
    }
  }
}

function post({ endpoint, signal }: MediaService, fields: object, timeoutMs: number): HttpRequest {
  const body = JSON.stringify({ model: endpoint.modelId, ...fields });
  return { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal, timeoutMs };
}
