import type { IncomingHttpHeaders } from 'node:http';
import type { Answer, HttpError } from './step.ts';

export interface ModelSpec {
  id: string;
  vision?: boolean;
  /** Reasons before every answer, and wants that reasoning back with its tool calls. */
  thinking?: boolean;
  contextWindow?: number;
}

export interface Message {
  role: 'user' | 'assistant' | 'tool';
  text: string;
  /** As URLs, mostly `data:` ones. */
  images: string[];
  toolCalls: { id: string; name: string; args: unknown }[];
  toolCallId?: string;
  reasoning?: string;
}

export interface Prompt {
  system: string;
  messages: Message[];
  toolNames: string[];
}

export interface Arrival {
  path: string;
  /** The raw body: parsed, as text, and its size in bytes. */
  body: Record<string, unknown>;
  raw: string;
  bytes: number;
  headers: IncomingHttpHeaders;
  /** `performance.now()` on arrival. */
  at: number;
  model: string;
  /** Set when the simulator's own rules turned the request down. Such a request uses up no step. */
  rejection?: HttpError;
}

export interface ModelRequest extends Arrival, Prompt {
  api: 'openai' | 'anthropic';
  stream: boolean;
  lastUserText: string;
  /** The results that answer the latest assistant message. Older ones are in `messages`. */
  toolResults: { id: string; name: string; text: string }[];
  inputTokens: number;
  /** The connection closed before the answer was complete. */
  aborted: boolean;
  /** `performance.now()` when the last of the answer left. */
  finishedAt?: number;
}

/** One provider's way to write things down. Stream methods give finished server-sent events. */
export interface Dialect {
  read(body: object, headers: IncomingHttpHeaders): Prompt;
  tooLong(tokens: number, limit: number): Rejection;
  error(error: HttpError): object;
  whole(answer: Answer): object;
  opening(answer: Answer): string;
  text(answer: Answer, text: string): string;
  toolCalls(answer: Answer): string;
  closing(answer: Answer, request: ModelRequest): string;
  streamError(message: string): string;
}

export class Rejection extends Error {
  readonly http: HttpError;

  constructor(message: string, status = 400, code?: string) {
    super(message);
    this.http = { status, message, code };
  }
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Rejection(message);
}

/** Near to real tokenizers: four ASCII characters, or one Chinese character, make a token. */
export function countTokens(text: string) {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil((text.length - wide) / 4 + wide);
}
