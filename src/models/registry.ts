import { SECOND_MS, type Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Http } from '../net/http.ts';
import type { Provider } from '../settings/groups/models.ts';
import type { Settings } from '../settings/settings.ts';
import type { Answer } from './apis/api.ts';
import { callJson } from './calls.ts';
import { Catalog, isEditorModel } from './catalog.ts';
import { describeWith } from './describe-picture.ts';
import { chatInEditor } from './editor-chat.ts';
import type { EditorModels } from './editor-models.ts';
import { makeEndpoint, parseRef, type Endpoint } from './endpoint.ts';
import { ModelError } from './errors.ts';
import { FailoverRoute, type ModelHealth } from './failover.ts';
import { chatOverHttp, type Listener } from './http-chat.ts';
import { asObjects, asText } from './json.ts';
import { Keys } from './keys.ts';
import type { ModelInfo, ModelReply, ModelRequest, ModelRoute, Models } from './model.ts';
import { loadPicture } from './pictures.ts';
import type { Quirks } from './presets.ts';
import { buildPrompt, type Prompt } from './prompt.ts';
import { recoveryFor, type Recovery } from './recovery.ts';
import { transcribeWith } from './transcribe.ts';

/** The user is waiting in a dialog. */
const LIST_TIMEOUT_MS = 15 * SECOND_MS;
const TEST_PROMPT: Prompt = {
  system: '',
  tools: [],
  messages: [{ role: 'user', text: 'Reply with OK.', pictures: [] }],
};

export interface ModelRegistryOptions {
  http: Http;
  settings: Settings;
  secrets: Secrets;
  clock: Clock;
  log: Log;
  editorModels?: EditorModels;
}

/** The way to every model. Its calls fail with a `ModelError`, or with the reason of their signal. */
export class ModelRegistry implements Models {
  readonly #options: ModelRegistryOptions;
  readonly #catalog: Catalog;
  readonly #keys: Keys;
  readonly #health = new Map<string, ModelHealth>();
  readonly #learnedQuirks = new Map<string, Quirks>();

  constructor(options: ModelRegistryOptions) {
    this.#options = options;
    this.#catalog = new Catalog(options);
    this.#keys = new Keys(options.secrets);
  }

  list(): Promise<ModelInfo[]> {
    return this.#catalog.list();
  }

  route(choice?: string): ModelRoute {
    const { settings, clock, log } = this.#options;
    return new FailoverRoute({
      refs: [...new Set([choice || settings.get('model'), ...settings.get('fallbackModels')])].filter(Boolean),
      chosen: Boolean(choice),
      health: this.#health,
      clock,
      log,
      contextWindow: (ref) => this.#catalog.contextWindow(ref),
      complete: (ref, request) => this.#complete(ref, request),
    });
  }

  /** For the first choice, the fallbacks, and every other model that has been asked. */
  health(): (ModelHealth & { ref: string })[] {
    const { settings } = this.#options;
    const refs = new Set([settings.get('model'), ...settings.get('fallbackModels'), ...this.#health.keys()]);
    return [...refs].filter(Boolean).map((ref) => ({ ref, ...(this.#health.get(ref) ?? { state: 'untried' }) }));
  }

  /** Call it when a stored key changes. What failed with the old key says nothing about the new one. */
  forgetKeys(): void {
    this.#keys.forget();
    this.#health.clear();
  }

  async endpoint(ref: string): Promise<Endpoint> {
    const provider = this.#catalog.provider(ref);
    if (!provider) throw new ModelError('unknown-provider', ref);
    return this.#endpointAt(provider, undefined, parseRef(ref).modelId);
  }

  /** The provider need not be saved yet. Without a key, its stored one is used. */
  async fetchModelIds(provider: Provider, key: string | undefined): Promise<string[]> {
    const endpoint = await this.#endpointAt(provider, key, '');
    const path = endpoint.api === 'anthropic' ? '/models?limit=1000' : '/models';
    const reply = await callJson(this.#options.http, endpoint, path, { timeoutMs: LIST_TIMEOUT_MS });
    return [...new Set(asObjects(reply.data).map(({ id }) => asText(id)))].filter(Boolean).sort();
  }

  /** Resolves when the model answers. The provider need not be saved yet. Without a key, its stored one is used. */
  async test(
    provider: Provider,
    key: string | undefined,
    modelId: string,
    signal = new AbortController().signal,
  ): Promise<void> {
    await chatOverHttp(this.#options, await this.#endpointAt(provider, key, modelId), TEST_PROMPT, { signal });
  }

  /** Undefined when the chat's model (`choice`, or `wechat.model`) can look for itself, or none can look for it. */
  async describePicture(path: string, signal: AbortSignal, choice?: string): Promise<string | undefined> {
    const { settings } = this.#options;
    const ref = settings.get('visionModel');
    if (!ref || (await this.#catalog.hasVision(choice || settings.get('model')))) return undefined;
    const picture = await loadPicture(path);
    return picture && describeWith((prompt) => this.#ask(ref, prompt, { signal }), picture);
  }

  /** Undefined when no transcription model is set. */
  async transcribe(path: string, signal: AbortSignal): Promise<string | undefined> {
    const ref = this.#options.settings.get('transcriptionModel');
    return ref ? transcribeWith(this.#options.http, await this.endpoint(ref), path, signal) : undefined;
  }

  async #complete(ref: string, request: ModelRequest): Promise<ModelReply> {
    const used = new Set<Recovery>();
    for (;;) {
      const vision = !used.has('leave-out-pictures') && (await this.#catalog.hasVision(ref));
      const sampling = used.has('leave-out-sampling') ? undefined : request.sampling;
      const prompt = await buildPrompt({ ...request, sampling }, { ref, vision });
      try {
        return { ...(await this.#ask(ref, prompt, request)), model: ref };
      } catch (error) {
        const recovery = recoveryFor(error, prompt);
        if (!recovery || used.has(recovery)) throw error;
        this.#options.log.warn(`Model ${describeError(error)}; asking again (${recovery})`);
        used.add(recovery);
        if (recovery === 'add-reasoning-content') this.#learnedQuirks.set(ref, { needsReasoningContent: true });
      }
    }
  }

  async #ask(ref: string, prompt: Prompt, listener: Listener): Promise<Answer> {
    if (isEditorModel(ref)) return chatInEditor(this.#options, ref, prompt, listener);
    const endpoint = await this.endpoint(ref);
    const quirks = { ...endpoint.quirks, ...this.#learnedQuirks.get(ref) };
    return chatOverHttp(this.#options, { ...endpoint, quirks }, prompt, listener);
  }

  async #endpointAt(provider: Provider, key: string | undefined, modelId: string): Promise<Endpoint> {
    return makeEndpoint(provider, key || (await this.#keys.of(provider)), modelId);
  }
}
