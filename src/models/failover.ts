import { MINUTE_MS, type Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import { ModelError, type ModelFault } from './errors.ts';
import type { ModelReply, ModelRequest, ModelRoute } from './model.ts';

/** Long enough for an outage not to cost every turn a wait, short enough for a top-up to show soon. */
export const COOL_DOWN_MS = 5 * MINUTE_MS;

/** The service's troubles. A wrong key or name is the user's to mend, and a fallback would only hide it. */
const FAILS_OVER: ReadonlySet<ModelFault> = new Set([
  'no-credit',
  'forbidden',
  'rate-limited',
  'server-error',
  'unreachable',
  'cut-off',
  'stalled',
] as const);

/** How a model's latest request went. */
export type ModelHealth =
  | { state: 'untried' }
  | { state: 'working'; at: number }
  | { state: 'failing'; at: number; fault: ModelFault };

export interface RouteOptions {
  /** The first choice, then the fallbacks. */
  refs: readonly string[];
  /** The user picked the first choice for this chat, so it is tried even while it cools down. */
  chosen: boolean;
  health: Map<string, ModelHealth>;
  clock: Clock;
  log: Log;
  contextWindow(ref: string): number | undefined;
  complete(ref: string, request: ModelRequest): Promise<ModelReply>;
}

export class FailoverRoute implements ModelRoute {
  readonly #options: RouteOptions;
  #answering: string | undefined;

  constructor(options: RouteOptions) {
    this.#options = options;
  }

  get contextWindow(): number | undefined {
    const [next] = this.#order();
    return next === undefined ? undefined : this.#options.contextWindow(next);
  }

  async complete(request: ModelRequest): Promise<ModelReply> {
    const { refs, health, clock, log } = this.#options;
    const failures: ModelError[] = [];
    for (const ref of this.#order()) {
      request.signal.throwIfAborted();
      try {
        const reply = await this.#options.complete(ref, request);
        health.set(ref, { state: 'working', at: clock.now() });
        this.#answering = ref;
        return reply;
      } catch (error) {
        request.signal.throwIfAborted();
        if (!(error instanceof ModelError)) throw error;
        log.warn(`Model ${error.message}`);
        // The caller can shorten the request, and the model is not at fault.
        if (error.fault === 'too-long') throw error;
        health.set(ref, { state: 'failing', at: clock.now(), fault: error.fault });
        // A fallback that is set up wrongly does not block the ones behind it.
        if (ref === refs[0] && !FAILS_OVER.has(error.fault)) throw error;
        failures.push(error);
      }
    }
    throw failures.find(({ ref }) => ref === refs[0]) ?? new ModelError('no-model', '');
  }

  /** Models that are cooling down go last rather than away: a slim chance beats none. */
  #order(): string[] {
    const { refs, chosen, health, clock } = this.#options;
    const kept = this.#answering ?? (chosen ? refs[0] : undefined);
    const rank = (ref: string): number => (ref === kept ? 0 : isCoolingDown(health.get(ref), clock.now()) ? 2 : 1);
    return refs.toSorted((a, b) => rank(a) - rank(b));
  }
}

function isCoolingDown(health: ModelHealth | undefined, now: number): boolean {
  return health?.state === 'failing' && FAILS_OVER.has(health.fault) && now - health.at < COOL_DOWN_MS;
}
