import { MINUTE_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { JsonObject } from '../../models/json.ts';
import { MESSAGE_WAIT_MS } from '../../models/optional-service.ts';
import { unlessAborted } from '../../net/http.ts';
import { truncate } from '../../text/chunk.ts';
import { redact } from '../../text/redact.ts';
import { withDeadline } from '../deadline.ts';
import type { Tool, ToolContext } from '../tool.ts';
import { type ExternalParts, type ExternalSpec, externalTool } from './external-tool.ts';

/** A server run through npx downloads itself first. */
const START_LIMIT_MS = 2 * MINUTE_MS;
/** Keeps something that cannot start from being started by every message. */
const RETRY_AFTER_MS = MINUTE_MS;
const MAX_FAILURE_CHARS = 600;

/** One run of a plugin or an MCP server. */
export interface Run {
  /** Aborts when the run is over: release everything then. */
  ended: AbortSignal;
  fail: (error: unknown) => void;
  /** Call it on starting, and again when the tools change. */
  offer(specs: ExternalSpec[]): void;
}

export type Call = (name: string, input: JsonObject, context: ToolContext) => Promise<string>;

export interface SourceParts extends ExternalParts {
  label: string;
  /** Goes before the names of its tools. */
  prefix: string;
  connect(run: Run): Promise<Call>;
  changed(): void;
}

/** Keeps one plugin or MCP server running. Its tools outlive a crash, so that requests keep their prefix. */
export class Source {
  readonly #parts: SourceParts;
  #run: { end: AbortController; call: Promise<Call> } | undefined;
  #isRetired = false;
  #brieflyAwaited: Promise<unknown> = Promise.resolve();
  #failedAt = -Infinity;
  state: 'idle' | 'starting' | 'ready' | 'failed' = 'idle';
  failure: string | undefined;
  tools: Tool[] = [];

  constructor(parts: SourceParts) {
    this.#parts = parts;
  }

  /** Waits a moment for a first start only, and never for a retry. */
  async toolsForTurn(): Promise<Tool[]> {
    if (!this.#run && !this.#isRetired && this.#parts.clock.now() - this.#failedAt >= RETRY_AFTER_MS)
      void this.#start();
    await this.#brieflyAwaited;
    return this.tools;
  }

  restart(): void {
    this.#end();
    void this.#start();
  }

  /** For good: a turn that still holds its tools cannot bring it back. */
  stop(): void {
    this.#isRetired = true;
    this.#end();
  }

  #end(): void {
    this.#run?.end.abort(new Error(`${this.#parts.label} was stopped or reloaded.`));
    this.#run = undefined;
    this.state = 'idle';
  }

  async call(name: string, input: JsonObject, context: ToolContext): Promise<string> {
    if (this.#isRetired) throw new Error('The tool was switched off or changed. It cannot be used in this turn.');
    const call = await (this.#run?.call ?? this.#start()).catch((error: unknown) => {
      // Why it does not start is the owner's business.
      throw context.confined ? new Error('The tool is not available.') : error;
    });
    context.signal.throwIfAborted();
    return call(name, input, context);
  }

  #start(): Promise<Call> {
    const { clock, label } = this.#parts;
    const end = new AbortController();
    const run: Run = {
      ended: end.signal,
      fail: (error) => this.#fail(end, error),
      offer: (specs) => {
        if (!end.signal.aborted) this.#offer(specs);
      },
    };
    const limit = { clock, limitMs: START_LIMIT_MS, stop: end.signal, message: `${label} did not start in time.` };
    const call = withDeadline(limit, (signal) => unlessAborted(this.#parts.connect(run), signal));
    const settled = new AbortController();
    void call.then(() => end.signal.aborted || this.#become('ready'), run.fail).finally(() => settled.abort());
    if (this.state === 'idle') this.#brieflyAwaited = sleep(clock, MESSAGE_WAIT_MS, settled.signal);
    this.#run = { end, call };
    this.#become('starting');
    return call;
  }

  #offer(specs: ExternalSpec[]): void {
    this.tools = specs.map((spec) =>
      externalTool(this.#parts.prefix + spec.name, spec, (input, context) => this.call(spec.name, input, context)),
    );
    this.#parts.changed();
  }

  #fail(end: AbortController, error: unknown): void {
    if (end.signal.aborted) return;
    const failure = truncate(redact(describeError(error)), MAX_FAILURE_CHARS);
    end.abort(new Error(failure));
    this.#run = undefined;
    this.#failedAt = this.#parts.clock.now();
    this.#parts.log.warn(`${this.#parts.label} failed: ${failure}`);
    this.#become('failed', failure);
  }

  #become(state: Source['state'], failure?: string): void {
    this.state = state;
    this.failure = failure;
    this.#parts.changed();
  }
}
