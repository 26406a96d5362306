import { createParser } from 'eventsource-parser';
import type { Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import { HttpError } from '../net/http-error.ts';
import type { Http, HttpResponse } from '../net/http.ts';
import { anthropicApi } from './apis/anthropic.ts';
import type { Answer, AnswerReader } from './apis/api.ts';
import { openAiApi } from './apis/openai.ts';
import { parseReply, send } from './calls.ts';
import type { Endpoint } from './endpoint.ts';
import { ModelError } from './errors.ts';
import { parseObject } from './json.ts';
import type { ModelRequest } from './model.ts';
import type { Prompt } from './prompt.ts';
import { refusal } from './refusal.ts';
import { StallWatch } from './stall-watch.ts';

/** About 200,000 tokens at one event each. Only a model that is stuck in a loop sends more. */
const MAX_STREAM_BYTES = 64 * 1024 * 1024;

export type Listener = Pick<ModelRequest, 'signal' | 'onText'>;

export async function chatOverHttp(
  { http, clock }: { http: Http; clock: Clock },
  endpoint: Endpoint,
  prompt: Prompt,
  listener: Listener,
): Promise<Answer> {
  const api = endpoint.api === 'anthropic' ? anthropicApi : openAiApi;
  const reader = api.reader();
  const watch = new StallWatch(clock, listener.signal);
  const done = Promise.withResolvers<void>();
  let response: HttpResponse | undefined;

  const exchange = async (): Promise<void> => {
    response = await send(http, endpoint, api.path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(api.body(prompt, endpoint), withWholeCharacters),
      signal: watch.signal,
    });
    await readAnswer(response, endpoint, reader, {
      onProgress: () => watch.alive(),
      onText: (text) => listener.onText?.(text),
      onDone: done.resolve,
    });
    if (!reader.finished) throw new ModelError('cut-off', endpoint.ref, 'the stream ended early');
  };

  try {
    // The answer is whole at the closing event. The body is still read to its end, which keeps the connection usable.
    await Promise.race([done.promise, exchange().finally(() => watch[Symbol.dispose]())]);
  } catch (error) {
    listener.signal.throwIfAborted();
    if (!(error instanceof HttpError)) throw error;
    if (!reader.finished) {
      const fault = watch.stalled ? 'stalled' : response ? 'cut-off' : 'unreachable';
      throw new ModelError(fault, endpoint.ref, watch.stalled ? '' : describeError(error));
    }
  }
  return reader.answer();
}

/** Output that was cut in the middle of an emoji would make strict servers refuse this and every later request. */
function withWholeCharacters(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}

interface Progress {
  onProgress(): void;
  onText(textSoFar: string): void;
  onDone(): void;
}

async function readAnswer(
  response: HttpResponse,
  endpoint: Endpoint,
  reader: AnswerReader,
  progress: Progress,
): Promise<void> {
  const type = String(response.headers['content-type']);
  if (/application\/json|html/.test(type)) {
    reader.read(parseReply(endpoint, await response.text()));
    if (!reader.finished) throw new ModelError('wrong-address', endpoint.ref, 'the reply is not a chat answer');
    if (reader.text) progress.onText(reader.text);
    return;
  }
  for await (const events of eventBatches(response, endpoint)) {
    const lengthBefore = reader.text.length;
    const kinds = events.map((data) => readEvent(data, endpoint, reader));
    if (kinds.some((kind) => kind !== 'filler')) progress.onProgress();
    if (reader.text.length > lengthBefore) progress.onText(reader.text);
    if (kinds.includes('last')) progress.onDone();
  }
}

/** A gateway's keep-alives are filler: they go on even when the model behind it hangs. */
function readEvent(data: string, endpoint: Endpoint, reader: AnswerReader): 'content' | 'filler' | 'last' {
  if (data.trim() === '[DONE]') return 'last';
  if (!data.trim()) return 'filler';
  const event = parseObject(data);
  if (!event) throw new ModelError('cut-off', endpoint.ref, 'an event is not JSON');
  if (event.error) throw refusal(endpoint, undefined, data);
  if (event.type === 'ping') return 'filler';
  reader.read(event);
  return event.type === 'message_stop' ? 'last' : 'content';
}

/** The data of the server-sent events, grouped as they came off the network. */
async function* eventBatches(response: HttpResponse, { ref }: Endpoint): AsyncGenerator<string[]> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void events.push(data) });
  const decoder = new TextDecoder();
  let bytes = 0;
  for await (const chunk of response.body) {
    bytes += chunk.length;
    if (bytes > MAX_STREAM_BYTES) throw new ModelError('server-error', ref, 'the answer does not end');
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield events.splice(0);
  }
  // Some servers leave out the blank line after their last event.
  parser.feed('\n\n');
  yield events;
}
