export interface HttpError {
  status: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
  /** Sent as it is, in place of the provider's JSON. */
  body?: string;
}

export interface ScriptedCall {
  name: string;
  /** A string goes out untouched, so it may be broken JSON. */
  args?: object | string;
  id?: string;
}

/** How nearly compatible servers spoil a stream of tool calls. OpenAI's format only. */
export type Garble = 'no-index' | 'no-id' | 'name-repeated' | 'name-split' | 'arguments-repeated' | 'arguments-object';

/** One answer. Its parts go out in the order reasoning, text, tool calls; `{}` is an empty answer. */
export interface StepParts {
  text?: string;
  /** Text in pieces. At a promise the stream waits, and at a number it pauses that many ms on the clock. */
  chunks?: (string | number | Promise<unknown>)[];
  /** A pause after each piece of text. */
  paceMs?: number;
  /** Holds back even the headers: until the promise settles, or for that many ms on the clock. */
  wait?: number | Promise<unknown>;
  reasoning?: string;
  toolCalls?: ScriptedCall[];
  garble?: Garble | Garble[];
  error?: HttpError;
  /** Sends the parts, if there are any, and then nothing more. With no parts, not even headers. */
  stall?: boolean;
  /** Sends the parts and then breaks the connection. */
  reset?: boolean;
  /** Sends the parts and closes in good order, but with no finish reason. */
  cut?: boolean;
  /** Sends the parts and then an error event with this message. */
  streamError?: string;
  /** Says that the answer ran into the output limit. */
  truncated?: boolean;
}

export type Step = string | StepParts;

/** A step made ready for either wire format. */
export interface Answer {
  id: string;
  model: string;
  reasoning: string;
  text: string;
  toolCalls: { id: string; name: string; json: string }[];
  garbles: Garble[];
  truncated: boolean;
  inputTokens: number;
  outputTokens: number;
}

/** Cuts text in three, between characters, as a stream would. */
export function fragments(text: string) {
  const characters = Array.from(text);
  const size = Math.ceil(characters.length / 3);
  return [0, 1, 2].map((part) => characters.slice(part * size, (part + 1) * size).join('')).filter(Boolean);
}
