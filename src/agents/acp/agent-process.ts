import type { Socket } from 'node:net';
import { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ndJsonStream, RequestError, type ClientApp, type ClientContext } from '@agentclientprotocol/sdk';
import { SECOND_MS, type Clock } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { asObject, asText } from '../../models/json.ts';
import { runProcess } from '../../tools/commands/run-process.ts';
import { shellFor } from '../../tools/commands/shell.ts';
import type { SupervisedJob } from '../../tools/commands/supervisor.worker.ts';
import type { LauncherJob } from './agent-launcher.worker.ts';
import { AgentError, lastWords } from './failure.ts';
import { listenPrivately } from './private-socket.ts';

const AUTH_REQUIRED = -32000;
/** Agents do not agree on an error code for it. */
const SESSION_GONE = /\b(unknown|archived) session\b|\bsession\b.{0,80}\b(not found|archived)\b|not found: session/i;
/** When the connection breaks, the program is given this long to say why. */
const LAST_WORDS_MS = SECOND_MS;

/** An agent's program and the connection to it. It ends, with all that it started, on `signal` or with this process. */
export class AgentProcess {
  /** Resolves, with the reason, once nothing of it runs any more. */
  readonly ended: Promise<AgentError>;
  readonly #connected = Promise.withResolvers<ClientContext>();
  readonly #broken = new AbortController();
  readonly #clock: Clock;

  constructor(job: SupervisedJob, client: ClientApp, signal: AbortSignal, clock: Clock) {
    this.#clock = clock;
    this.ended = this.#run(job, client, AbortSignal.any([signal, this.#broken.signal])).then(
      (detail) => new AgentError('crashed', detail),
      (error: unknown) => new AgentError('crashed', describeError(error)),
    );
    void this.ended.then(() => this.#broken.abort());
  }

  get alive(): boolean {
    return !this.#broken.signal.aborted;
  }

  /** Throws only `AgentError`s. Updates that were sent before the answer have been handled when it returns. */
  async ask<T>(request: (agent: ClientContext) => Promise<T>): Promise<T> {
    const agent = await Promise.race([this.#connected.promise, this.ended]);
    if (agent instanceof AgentError) throw agent;
    try {
      return await request(agent);
    } catch (error) {
      if (error instanceof RequestError) throw refusalOf(error);
      const timer = this.#clock.after(LAST_WORDS_MS, () => this.#broken.abort());
      throw await this.ended.finally(() => timer[Symbol.dispose]());
    } finally {
      await setImmediate();
    }
  }

  async #run({ file, args, cwd, env }: SupervisedJob, client: ClientApp, signal: AbortSignal): Promise<string> {
    const socket = await listenPrivately((stream) => this.#connect(client, stream));
    try {
      const job: LauncherJob = { file, args, socket: socket.path };
      const launcherEnv = { ...env, ELECTRON_RUN_AS_NODE: '1', WECHAT_AGENT_JOB: JSON.stringify(job) };
      const { output = '' } = await runProcess({ ...launcher(), cwd, env: launcherEnv }, signal, this.#clock);
      return lastWords(output);
    } finally {
      await socket.close();
    }
  }

  #connect(client: ClientApp, socket: Socket): void {
    const stream = ndJsonStream(Writable.toWeb(socket), Readable.toWeb(socket) as ReadableStream<Uint8Array>);
    this.#connected.resolve(client.connect(stream).agent);
  }
}

function launcher(): Pick<SupervisedJob, 'file' | 'args'> {
  const script = fileURLToPath(new URL('./agent-launcher.worker.ts', import.meta.url));
  // On Windows the supervisor passes arguments on unquoted.
  return process.platform === 'win32'
    ? shellFor(`"${process.execPath}" --no-warnings "${script}"`)
    : { file: process.execPath, args: ['--no-warnings', script] };
}

function refusalOf({ code, message, data }: RequestError): AgentError {
  const { details } = asObject(data);
  const detail = [message, asText(details)].filter(Boolean).join(': ');
  if (code === AUTH_REQUIRED) return new AgentError('not-logged-in', detail, code);
  return new AgentError(SESSION_GONE.test(detail) ? 'lost-session' : 'refused', detail, code);
}
