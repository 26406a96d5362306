import {
  client,
  PROTOCOL_VERSION,
  type AgentCapabilities,
  type AgentRequestMethod,
  type AgentRequestParamsByMethod,
  type AgentRequestResponsesByMethod,
  type ContentBlock,
  type McpServer,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
  type SessionUpdate,
} from '@agentclientprotocol/sdk';
import { MINUTE_MS, sleep, type Clock } from '../../base/clock.ts';
import type { ToolSpec } from '../../models/model.ts';
import type { Settings } from '../../settings/settings.ts';
import { AgentProcess } from './agent-process.ts';
import { AgentError, faultOf } from './failure.ts';
import { launchOf, type Placement } from './launch.ts';
import type { PrivateSocket } from './private-socket.ts';
import { selectionOf, type Selection, type SessionOptions } from './session-options.ts';
import { serveTools, toolServerEntry, type ServedTools } from './tool-server.ts';

/** A first start may install plugins. */
const START_LIMIT_MS = 2 * MINUTE_MS;
/** Some agents go on replaying a loaded session after they have answered. */
const REPLAY_QUIET_MS = 300;
const INVALID_PARAMS = -32602;
export const NO_TURN = { text: 'No turn is running.', failed: true };

/** Hears the agent for the length of one prompt. At any other time updates are dropped and requests refused. */
export interface Listener extends Pick<ServedTools, 'call'> {
  update(update: SessionUpdate): void;
  permission(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
}

export interface SessionParts {
  settings: Settings;
  clock: Clock;
  version: string;
}

/** One session of an agent, in a process of its own: no other chat shares its tools, its folder or its crash. */
export class RemoteSession {
  readonly placement: Placement;
  /** The agent's name for it, once it is open. */
  id = '';
  readonly #parts: SessionParts;
  readonly #closing = new AbortController();
  #process: AgentProcess | undefined;
  #toolSocket: PrivateSocket | undefined;
  #capabilities: AgentCapabilities = {};
  #options: SessionOptions = {};
  #listener: Listener | undefined;
  #heardAt = 0;

  constructor(placement: Placement, parts: SessionParts) {
    this.placement = placement;
    this.#parts = parts;
  }

  get alive(): boolean {
    return !this.#closing.signal.aborted && this.#process?.alive === true;
  }

  get seesPictures(): boolean {
    return this.#capabilities.promptCapabilities?.image === true;
  }

  get models(): Selection | undefined {
    return selectionOf(this.#options, 'model');
  }

  /** Resumes `earlierId` if it can, and otherwise opens a new session. When it throws, nothing is left running. */
  async open(earlierId: string | undefined, specs: readonly ToolSpec[], signal: AbortSignal): Promise<void> {
    const giveUp = (): void => this.#closing.abort();
    const limit = this.#parts.clock.after(START_LIMIT_MS, giveUp);
    signal.addEventListener('abort', giveUp);
    try {
      signal.throwIfAborted();
      const servers = await this.#start(specs);
      await this.#enter(earlierId, servers).catch((error: unknown) => {
        // DeepSeek Harness refuses any MCP server.
        if (error instanceof AgentError && error.code === INVALID_PARAMS) return this.#enter(earlierId, []);
        throw error;
      });
    } catch (error) {
      await this.close();
      throw error instanceof AgentError && error.fault === 'crashed'
        ? new AgentError('no-start', error.message)
        : error;
    } finally {
      limit[Symbol.dispose]();
      signal.removeEventListener('abort', giveUp);
    }
  }

  /** Whether it now asks before it acts. Call it for each prompt, since an agent can change its own mode. */
  async makeAsk(): Promise<boolean> {
    const { askMode, alwaysAsks = false } = this.placement.spec;
    if (askMode === undefined) return alwaysAsks;
    if (!this.#options.modes?.availableModes.some(({ id }) => id === askMode)) return this.#select('mode', askMode);
    await this.#request('session/set_mode', { sessionId: this.id, modeId: askMode });
    return true;
  }

  /** False when the agent does not offer it. */
  async useModel(model: string): Promise<boolean> {
    return this.models?.current === model || this.#select('model', model);
  }

  async prompt(prompt: ContentBlock[], listener: Listener): Promise<PromptResponse> {
    this.#listener = listener;
    try {
      return await this.#request('session/prompt', { sessionId: this.id, prompt });
    } finally {
      this.#listener = undefined;
    }
  }

  async cancel(): Promise<void> {
    await this.#process?.ask((agent) => agent.notify('session/cancel', { sessionId: this.id }));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#process?.ended, this.#toolSocket?.close()]);
  }

  async #request<Method extends AgentRequestMethod>(
    method: Method,
    params: AgentRequestParamsByMethod[Method],
  ): Promise<AgentRequestResponsesByMethod[Method]> {
    if (!this.#process) throw new AgentError('no-start');
    return this.#process.ask((agent) => agent.request<Method>(method, params));
  }

  async #start(specs: readonly ToolSpec[]): Promise<McpServer[]> {
    const { settings, clock, version } = this.#parts;
    const call: ServedTools['call'] = async (name, input) => this.#listener?.call(name, input) ?? NO_TURN;
    const { path } = (this.#toolSocket = await serveTools({ specs, call }, version));
    const app = client({ name: 'wechat-bridge' })
      .onNotification('session/update', ({ params }) => this.#hear(params))
      .onRequest(
        'session/request_permission',
        ({ params }) => this.#listener?.permission(params) ?? { outcome: { outcome: 'cancelled' } },
      );
    const { signal } = this.#closing;
    const job = await launchOf(this.placement, { settings, toolSocket: path, signal });
    this.#process = new AgentProcess(job, app, signal, clock);
    const clientInfo = { name: 'wechat-bridge', version };
    const { protocolVersion, agentCapabilities = {} } = await this.#request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: {},
      clientInfo,
    });
    if (protocolVersion !== PROTOCOL_VERSION) throw new AgentError('no-start', `ACP version ${protocolVersion}`);
    this.#capabilities = agentCapabilities;
    return specs.length > 0 ? [toolServerEntry(path)] : [];
  }

  async #enter(earlierId: string | undefined, mcpServers: McpServer[]): Promise<void> {
    const place = { cwd: this.placement.folder, mcpServers };
    const resumed = earlierId !== undefined && (await this.#resume({ ...place, sessionId: earlierId }));
    const opened = resumed ? { ...resumed, sessionId: earlierId } : await this.#request('session/new', place);
    this.id = opened.sessionId;
    this.#options = opened;
  }

  async #resume(request: { cwd: string; mcpServers: McpServer[]; sessionId: string }): Promise<SessionOptions | false> {
    const { sessionCapabilities, loadSession } = this.#capabilities;
    const { clock } = this.#parts;
    try {
      if (sessionCapabilities?.resume) return await this.#request('session/resume', request);
      if (!loadSession) return false;
      const options = await this.#request('session/load', request);
      do await sleep(clock, REPLAY_QUIET_MS, this.#closing.signal);
      while (this.alive && clock.now() - this.#heardAt < REPLAY_QUIET_MS);
      return { ...options };
    } catch (error) {
      if (faultOf(error) === 'refused' || faultOf(error) === 'lost-session') return false;
      throw error;
    }
  }

  async #select(what: 'model' | 'mode', value: string): Promise<boolean> {
    const selection = selectionOf(this.#options, what);
    if (!selection?.values.includes(value)) return false;
    const request = { sessionId: this.id, configId: selection.configId, value };
    const { configOptions } = await this.#request('session/set_config_option', request);
    this.#options = { ...this.#options, configOptions };
    return selectionOf(this.#options, what)?.current === value;
  }

  #hear({ sessionId, update }: SessionNotification): void {
    this.#heardAt = this.#parts.clock.now();
    if (sessionId !== this.id) return;
    if (update.sessionUpdate === 'config_option_update') this.#options.configOptions = update.configOptions;
    else this.#listener?.update(update);
  }
}
