import * as z from 'zod';
import { SECOND_MS, type Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Http } from '../net/http.ts';
import type { Settings } from '../settings/settings.ts';
import { redact } from '../text/redact.ts';
import { callJson } from './calls.ts';
import type { Endpoint } from './endpoint.ts';
import { MESSAGE_WAIT_MS, OptionalService } from './optional-service.ts';

/** The most that the strictest common services take in one request, and in one text. */
const BATCH_SIZE = 10;
const MAX_TEXT_CHARS = 500;
const BATCH_WAIT_MS = 30 * SECOND_MS;
/** Long enough for routing and recall to share one request for one message. */
const QUERY_SHARED_MS = 5 * SECOND_MS;

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

export interface EmbeddingsOptions {
  http: Http;
  settings: Settings;
  clock: Clock;
  log: Log;
  models: { endpoint(ref: string): Promise<Endpoint> };
}

/** Vectors of length 1 from `wechat.embeddingModel`. No call throws: without a model or an answer it gives undefined. */
export class Embeddings {
  readonly #options: EmbeddingsOptions;
  readonly #service: OptionalService;
  #lastQuery: { model: string; text: string; at: number; vector: Promise<Float32Array | undefined> } | undefined;

  constructor(options: EmbeddingsOptions) {
    this.#options = options;
    this.#service = new OptionalService('Embeddings', options);
  }

  /** Empty when there is none. Keep it with cached vectors: those of different models cannot be compared. */
  get model(): string {
    return this.#options.settings.get('embeddingModel');
  }

  /** For the message path: it gives up after half a second. */
  async query(text: string): Promise<Float32Array | undefined> {
    const { model } = this;
    if (!model || !text.trim()) return undefined;
    const at = this.#options.clock.now();
    const last = this.#lastQuery;
    if (last?.model === model && last.text === text && at - last.at < QUERY_SHARED_MS) return last.vector;
    const vector = this.#request(model, [text], MESSAGE_WAIT_MS).then((vectors) => vectors?.[0]);
    this.#lastQuery = { model, text, at, vector };
    return vector;
  }

  /** For background work: one vector for each text, in order. */
  async embed(texts: readonly string[]): Promise<Float32Array[] | undefined> {
    const { model } = this;
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += BATCH_SIZE) {
      if (!model || model !== this.model) return undefined;
      const batch = await this.#request(model, texts.slice(start, start + BATCH_SIZE), BATCH_WAIT_MS);
      if (!batch) return undefined;
      vectors.push(...batch);
    }
    return vectors;
  }

  #request(model: string, texts: readonly string[], limitMs: number): Promise<Float32Array[] | undefined> {
    return this.#service.attempt(limitMs, async (signal) => {
      const endpoint = await this.#options.models.endpoint(model);
      const body = JSON.stringify({
        model: endpoint.modelId,
        input: texts.map(outgoingText),
        encoding_format: 'float',
      });
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal };
      const reply = await callJson(this.#options.http, endpoint, '/embeddings', request);
      const data = replySchema.safeParse(reply).data?.data;
      if (data?.length !== texts.length) throw new Error(`${model} did not return one vector for each text`);
      return data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => unitVector(embedding));
    });
  }
}

/** The cosine of two vectors from `Embeddings`. */
export function similarity(a: Float32Array, b: Float32Array): number {
  if (a.length !== b.length) return 0;
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

/** The start of a text as a similarity service gets it. Masking looks past the cut, which might split a secret. */
export function outgoingText(text: string): string {
  const masked = redact(text.trim().slice(0, 2 * MAX_TEXT_CHARS));
  return masked.slice(0, MAX_TEXT_CHARS).toWellFormed() || '-';
}

function unitVector(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}
