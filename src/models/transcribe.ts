import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Http } from '../net/http.ts';
import { callJson } from './calls.ts';
import type { Endpoint } from './endpoint.ts';
import { ModelError } from './errors.ts';
import { asText } from './json.ts';

/** OpenAI's limit for one recording. */
const MAX_AUDIO_BYTES = 25 * 1024 * 1024;

export async function transcribeWith(
  http: Http,
  endpoint: Endpoint,
  path: string,
  signal: AbortSignal,
): Promise<string> {
  if ((await stat(path)).size > MAX_AUDIO_BYTES) throw new ModelError('too-long', endpoint.ref, 'over 25 MB of audio');
  const form = new FormData();
  form.set('model', endpoint.modelId);
  form.set('file', await readAudio(path, signal));
  const encoded = new Response(form);
  const reply = await callJson(http, endpoint, '/audio/transcriptions', {
    method: 'POST',
    headers: Object.fromEntries(encoded.headers),
    body: new Uint8Array(await encoded.arrayBuffer()),
    signal,
  });
  return asText(reply.text).trim();
}

/** No transcription service reads WeChat's SILK. Decoding a minute of it would hold up the event loop. */
async function readAudio(path: string, signal: AbortSignal): Promise<File> {
  const [audio, { isSilk }] = await Promise.all([readFile(path), import('silk-wasm')]);
  if (!isSilk(audio)) return new File([audio], `voice${extname(path)}`);
  const worker = new Worker(new URL('./silk.worker.ts', import.meta.url), { workerData: audio });
  const answer = await once(worker, 'message', { signal }).finally(() => void worker.terminate());
  return new File(answer as [Uint8Array<ArrayBuffer>], 'voice.wav', { type: 'audio/wav' });
}
