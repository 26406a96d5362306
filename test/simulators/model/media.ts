import type { ServerResponse } from 'node:http';
import { crc32 } from 'node:zlib';
import type { Exchange } from '../loopback.ts';
import { sendJson } from './perform.ts';
import { countTokens, demand, type Arrival } from './request.ts';

export const MEDIA_ENDPOINTS = ['embeddings', 'audio/transcriptions', 'audio/speech', 'images/generations'] as const;
export type MediaEndpoint = (typeof MEDIA_ENDPOINTS)[number];

const EMBEDDING_SIZE = 256;
const ONE_PIXEL_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** What the endpoints beside chat answer. Tests may replace each. */
export class Media {
  transcript = 'simulated transcript';
  speech: Buffer = Buffer.from('ID3 simulated speech');
  image: Buffer = Buffer.from(ONE_PIXEL_PNG, 'base64');
  /** By default texts are near when they share words or Chinese characters. It knows nothing of meaning. */
  embed = (text: string): number[] => {
    const vector = Array.from({ length: EMBEDDING_SIZE }, () => 0);
    for (const [word] of text.toLowerCase().matchAll(/[a-z0-9]+|\p{L}/gu)) vector[crc32(word) % EMBEDDING_SIZE]!++;
    const length = Math.hypot(...vector) || 1;
    return vector.map((value) => value / length);
  };
}

/** An uploaded file becomes `{ name, bytes }`. */
export async function readForm({ request, body }: Exchange) {
  const headers = { 'content-type': request.headers['content-type'] ?? '' };
  const form = await new Response(new Uint8Array(body), { headers }).formData().catch(() => undefined);
  demand(form, 'The body must be multipart/form-data');
  const fields: Record<string, unknown> = {};
  for (const [key, value] of form) {
    fields[key] =
      typeof value === 'string' ? value : { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
  }
  return fields;
}

export function answerMedia(response: ServerResponse, endpoint: MediaEndpoint, { body, model }: Arrival, media: Media) {
  if (endpoint === 'embeddings') {
    const texts = [body.input].flat();
    const isText = (text: unknown): text is string => typeof text === 'string' && text !== '';
    demand(
      texts.length > 0 && texts.length <= 2048 && texts.every(isText),
      'input must be 1 to 2048 non-empty strings',
    );
    const encode = (vector: number[]) =>
      body.encoding_format === 'base64' ? Buffer.from(new Float32Array(vector).buffer).toString('base64') : vector;
    const data = texts.map((text, index) => ({ object: 'embedding', index, embedding: encode(media.embed(text)) }));
    const tokens = countTokens(texts.join(''));
    sendJson(response, { object: 'list', model, data, usage: { prompt_tokens: tokens, total_tokens: tokens } });
  } else if (endpoint === 'audio/transcriptions') {
    const { name = '', bytes } = (body.file ?? {}) as { name?: string; bytes?: Buffer };
    const isAudio = /\.(flac|m4a|mp3|mp4|mpeg|mpga|oga|ogg|wav|webm)$/.test(name) && bytes?.length;
    demand(isAudio && !bytes.subarray(0, 10).includes('#!SILK'), 'Invalid file format');
    if (body.response_format === 'text') response.end(media.transcript);
    else sendJson(response, { text: media.transcript });
  } else if (endpoint === 'audio/speech') {
    const { input, voice } = body;
    demand(
      voice && typeof input === 'string' && input && input.length <= 4096,
      'voice and 1 to 4096 characters of input are required',
    );
    response.writeHead(200, { 'content-type': 'audio/mpeg' }).end(media.speech);
  } else {
    demand(body.prompt, 'prompt is required');
    sendJson(response, { created: 1, data: [{ b64_json: media.image.toString('base64') }] });
  }
}
