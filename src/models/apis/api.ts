import type { Endpoint } from '../endpoint.ts';
import type { JsonObject } from '../json.ts';
import type { ModelReply } from '../model.ts';
import type { Prompt } from '../prompt.ts';

export type Answer = Omit<ModelReply, 'model'>;

/** A wire format for chat over HTTP. It does no I/O. */
export interface ChatApi {
  path: string;
  body(prompt: Prompt, endpoint: Endpoint): JsonObject;
  reader(): AnswerReader;
}

/** Puts one answer together from its events. */
export interface AnswerReader {
  readonly text: string;
  /** The model said that it is done, so a stream that ends now was not cut off. */
  readonly finished: boolean;
  read(event: JsonObject): void;
  answer(): Answer;
}
