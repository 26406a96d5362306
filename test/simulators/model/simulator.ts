import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { systemClock, type Clock } from '../../../src/base/clock.ts';
import { Feed } from '../feed.ts';
import { parseObject, serveLoopback, type Exchange, type Loopback } from '../loopback.ts';
import { anthropic } from './anthropic.ts';
import { answerMedia, Media, MEDIA_ENDPOINTS, readForm, type MediaEndpoint } from './media.ts';
import { openai } from './openai.ts';
import { perform, sendError, sendJson } from './perform.ts';
import { countTokens, demand, Rejection, type Arrival, type ModelRequest, type ModelSpec } from './request.ts';
import { callKey, enforce, promptTokens } from './rules.ts';
import type { Answer, HttpError, Step, StepParts } from './step.ts';

const REQUEST_TIMEOUT_MS = 4000;
const DEFAULT_MODELS: readonly (string | ModelSpec)[] = [
  'chat',
  { id: 'vision', vision: true },
  { id: 'thinking', thinking: true },
  'embedding',
  'transcription',
  'speech',
  'image',
];

export interface ModelOptions {
  clock?: Clock;
  /** Without one the server is open, as a local one is. */
  apiKey?: string;
  /** A bare id is a text-only model. */
  models?: readonly (string | ModelSpec)[];
  /** Where the API lives, `/v1` by default. */
  prefix?: string;
  /** False keeps `requests` empty, for long runs. Events still fire. */
  keepLog?: boolean;
}

type Script = (request: ModelRequest) => Step | undefined | Promise<Step | undefined>;

/** A strict model provider on loopback. An answer comes from `reply`, else from `script`, else echoes the user. */
export class ModelSimulator extends EventEmitter<{ request: [ModelRequest] }> {
  /** Chat requests, also rejected ones. */
  readonly requests: ModelRequest[] = [];
  /** Requests to every other path. */
  readonly otherRequests: Arrival[] = [];
  /** What the simulator's own rules turned down, as opposed to scripted errors. */
  readonly rejections: HttpError[] = [];
  readonly media = new Media();
  readonly models: ModelSpec[];
  apiKey: string | undefined;
  script: Script | undefined;
  readonly #clock: Clock;
  readonly #prefix: string;
  readonly #keepLog: boolean;
  readonly #steps: (Step | Script)[] = [];
  readonly #failures = new Map<string, HttpError[]>();
  readonly #reasoningByCall = new Map<string, string>();
  readonly #unclaimed = new Feed<ModelRequest>();
  #server!: Loopback;

  static async start(options: ModelOptions = {}) {
    const model = new ModelSimulator(options);
    model.#server = await serveLoopback((exchange) => model.#handle(exchange));
    return model;
  }

  private constructor({ clock = systemClock, apiKey, models = DEFAULT_MODELS, prefix = '/v1', keepLog }: ModelOptions) {
    super();
    this.#clock = clock;
    this.#prefix = prefix;
    this.#keepLog = keepLog ?? true;
    this.apiKey = apiKey;
    this.models = models.map((model) => (typeof model === 'string' ? { id: model } : model));
  }

  get origin() {
    return this.#server.url;
  }

  /** With the prefix. */
  get baseUrl() {
    return this.origin + this.#prefix;
  }

  get pendingSteps() {
    return this.#steps.length;
  }

  /** Queues one answer for each coming chat request. */
  reply(...steps: (Step | Script)[]) {
    this.#steps.push(...steps);
    return this;
  }

  /** Fails the next request to an endpoint other than chat. */
  failNext(endpoint: MediaEndpoint | 'models', error: HttpError) {
    this.#failures.set(endpoint, [...(this.#failures.get(endpoint) ?? []), error]);
  }

  /** Consumes the first unconsumed chat request that matches, and waits for one if need be. */
  nextRequest(matches: (request: ModelRequest) => boolean = () => true, { timeoutMs = REQUEST_TIMEOUT_MS } = {}) {
    return this.#unclaimed.take(matches, timeoutMs, () => {
      const seen = this.requests.slice(-10).map(({ lastUserText }) => lastUserText.slice(-200));
      return `No new request matched in ${timeoutMs} ms. The latest ended in: ${JSON.stringify(seen)}`;
    });
  }

  close() {
    return this.#server.close();
  }

  async #handle(exchange: Exchange) {
    const { request, response, url, at } = exchange;
    const path = url.pathname;
    const endpoint = path.startsWith(`${this.#prefix}/`) ? path.slice(this.#prefix.length + 1) : undefined;
    const api = endpoint === 'messages' || path === '/v1/messages' ? 'anthropic' : 'openai';
    const raw = exchange.body.toString();
    const body = parseObject<Arrival['body']>(raw) ?? {};
    const model = typeof body.model === 'string' ? body.model : '';
    const arrival: Arrival = { path, body, raw, bytes: exchange.body.length, headers: request.headers, at, model };
    try {
      const isChat = request.method === 'POST' && (api === 'anthropic' || endpoint === 'chat/completions');
      await (isChat ? this.#chat(exchange, arrival, api) : this.#other(exchange, arrival, endpoint));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      arrival.rejection = error.http;
      this.rejections.push(error.http);
      sendError(response, { openai, anthropic }[api], error.http);
    }
  }

  async #chat(exchange: Exchange, arrival: Arrival, api: ModelRequest['api']) {
    const dialect = { openai, anthropic }[api];
    const blank = { system: '', messages: [], toolNames: [], lastUserText: '', toolResults: [], inputTokens: 0 };
    const request: ModelRequest = Object.assign(arrival, blank, { api, stream: !!arrival.body.stream, aborted: false });
    exchange.hungUp.addEventListener('abort', () => (request.aborted = true));
    let spec: ModelSpec;
    try {
      try {
        Object.assign(request, dialect.read(request.body, request.headers));
        Object.assign(request, latestInput(request), { inputTokens: promptTokens(request) });
      } finally {
        // A wrong key outranks a malformed body, yet its request is still worth reading.
        this.#authenticate(arrival, api);
      }
      spec = this.#find(request.model);
      enforce(request, spec, dialect, this.#reasoningByCall);
    } finally {
      if (this.#keepLog) {
        this.requests.push(request);
        this.#unclaimed.push(request);
      }
      this.emit('request', request);
    }
    const next = this.#steps.shift() ?? this.script;
    const scripted = (typeof next === 'function' ? await next(request) : next) ?? request.lastUserText;
    const step = typeof scripted === 'string' ? { text: scripted } : scripted;
    await perform(exchange, { step, answer: this.#compose(step, request, spec), request, dialect, clock: this.#clock });
    request.finishedAt = performance.now();
  }

  async #other(exchange: Exchange, arrival: Arrival, endpoint: string | undefined) {
    const { request, response } = exchange;
    if (this.#keepLog) this.otherRequests.push(arrival);
    const media = request.method === 'POST' ? MEDIA_ENDPOINTS.find((name) => name === endpoint) : undefined;
    if (!media && endpoint !== 'models') throw new Rejection(`Invalid URL (${request.method} ${arrival.path})`, 404);
    this.#authenticate(arrival, request.headers['anthropic-version'] ? 'anthropic' : 'openai');
    const failure = this.#failures.get(media ?? 'models')?.shift();
    if (failure) return sendError(response, openai, failure);
    if (!media)
      return sendJson(response, { object: 'list', data: this.models.map(({ id }) => ({ id, object: 'model' })) });
    if (media === 'audio/transcriptions') {
      arrival.body = await readForm(exchange);
      arrival.model = String(arrival.body.model);
    }
    this.#find(arrival.model);
    answerMedia(response, media, arrival, this.media);
  }

  #authenticate({ headers }: Arrival, api: ModelRequest['api']) {
    if (this.apiKey === undefined || headers.authorization === `Bearer ${this.apiKey}`) return;
    if (api === 'anthropic' && headers['x-api-key'] === this.apiKey) return;
    throw new Rejection('Incorrect API key provided', 401, 'invalid_api_key');
  }

  #find(id: string) {
    demand(id, 'model is required');
    const spec = this.models.find((model) => model.id === id);
    if (!spec) throw new Rejection(`The model \`${id}\` does not exist`, 404, 'model_not_found');
    return spec;
  }

  #compose(step: StepParts, request: ModelRequest, spec: ModelSpec): Answer {
    const { model, inputTokens } = request;
    const text = step.chunks?.filter((chunk) => typeof chunk === 'string').join('') ?? step.text ?? '';
    const toolCalls = (step.toolCalls ?? []).map(({ name, args = {}, id = `call_${randomUUID().slice(0, 13)}` }) => {
      return { id, name, json: typeof args === 'string' ? args : JSON.stringify(args) };
    });
    const reasoning = step.reasoning ?? (spec.thinking && (text || toolCalls.length > 0) ? 'Let me think.' : '');
    if (reasoning) for (const { id } of toolCalls) this.#reasoningByCall.set(callKey(request, id), reasoning);
    const outputTokens = countTokens(reasoning + text + toolCalls.map(({ json }) => json).join(''));
    const [garbles, truncated] = [[step.garble ?? []].flat(), step.truncated ?? false];
    return { id: randomUUID(), model, reasoning, text, toolCalls, garbles, truncated, inputTokens, outputTokens };
  }
}

function latestInput({ messages }: ModelRequest): Pick<ModelRequest, 'lastUserText' | 'toolResults'> {
  const lastAnswer = messages.findLastIndex(({ role }) => role === 'assistant');
  const results = messages.slice(lastAnswer + 1).filter(({ role }) => role === 'tool');
  return {
    lastUserText: messages.findLast(({ role }) => role === 'user')?.text ?? '',
    toolResults: results.map(({ toolCallId: id = '', text }) => {
      return { id, name: messages[lastAnswer]?.toolCalls.find((call) => call.id === id)?.name ?? '', text };
    }),
  };
}
