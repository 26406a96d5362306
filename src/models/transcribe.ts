import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Http } from '../net/http.ts';
import { callJson } from './calls.ts';
import type { Endpoint } from './endpoint.ts';
import { ModelError } from './errors.ts';
import { asText } from './json.ts';

/** OpenAI's limit for one recording. */
const MAX_AUDIO_BYTES = 25 * 1024 * 1024;
/** WeChat records speech at this rate. */
const SAMPLE_RATE_HZ = 24_000;
const BYTES_PER_SAMPLE = 2;

export async function transcribeWith(
  http: Http,
  endpoint: Endpoint,
  path: string,
  signal: AbortSignal,
): Promise<string> {
  if ((await stat(path)).size > MAX_AUDIO_BYTES) throw new ModelError('too-long', endpoint.ref, 'over 25 MB of audio');
  const form = new FormData();
  form.set('model', endpoint.modelId);
  form.set('file', await readAudio(path));
  const encoded = new Response(form);
  const reply = await callJson(http, endpoint, '/audio/transcriptions', {
    method: 'POST',
    headers: Object.fromEntries(encoded.headers),
    body: new Uint8Array(await encoded.arrayBuffer()),
    signal,
  });
  return asText(reply.text).trim();
}

/** No transcription service reads WeChat's SILK. */
async function readAudio(path: string): Promise<File> {
  const [audio, silk] = await Promise.all([readFile(path), import('silk-wasm')]);
  if (!silk.isSilk(audio)) return new File([audio], `voice${extname(path)}`);
  const { data } = await silk.decode(audio, SAMPLE_RATE_HZ);
  return new File([wavHeader(data.length), Buffer.from(data)], 'voice.wav', { type: 'audio/wav' });
}

/** For mono 16-bit PCM. */
function wavHeader(dataBytes: number): Buffer<ArrayBuffer> {
  const header = Buffer.alloc(44);
  header.write('RIFF', 0);
  header.writeUInt32LE(header.length - 8 + dataBytes, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16); // size of the format chunk
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // channels
  header.writeUInt32LE(SAMPLE_RATE_HZ, 24);
  header.writeUInt32LE(SAMPLE_RATE_HZ * BYTES_PER_SAMPLE, 28);
  header.writeUInt16LE(BYTES_PER_SAMPLE, 32);
  header.writeUInt16LE(BYTES_PER_SAMPLE * 8, 34);
  header.write('data', 36);
  header.writeUInt32LE(dataBytes, 40);
  return header;
}
