import type { BridgeApi, BridgeState } from '../app/api.ts';
import type { Clock } from '../base/clock.ts';
import { Emitter } from '../base/emitter.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Alert, BridgeEvent, Topic } from '../bridge/events.ts';

/** Changes gather for this long, so that views redraw once for a burst, and after the message that caused it. */
const GATHER_MS = 50;

/** The bridge as features see it: its API, its last known state, and word of what changed. */
export class BridgeClient {
  readonly api: BridgeApi;
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #changed = new Emitter<ReadonlySet<Topic>>();
  readonly #alerted = new Emitter<Alert>();
  readonly onAlert = this.#alerted.on;
  readonly #watched = new Set<Topic>(['state']);
  #state: BridgeState | undefined;
  #failure: string | undefined;
  #stale = new Set<Topic>();
  #update: Disposable | undefined;
  #isDisposed = false;

  constructor(api: BridgeApi, clock: Clock, log: Log) {
    this.api = api;
    this.#clock = clock;
    this.#log = log;
  }

  /** Undefined before the first answer, and while there is a `failure`. */
  get state(): BridgeState | undefined {
    return this.#state;
  }

  /** Why the bridge cannot tell its state. */
  get failure(): string | undefined {
    return this.#failure;
  }

  /** The listener runs once `state` is up to date. */
  onChange(topics: Topic[], listener: () => void): Disposable {
    for (const topic of topics) this.#watched.add(topic);
    return this.#changed.on((changed) => {
      if (topics.some((topic) => changed.has(topic))) listener();
    });
  }

  receive(event: BridgeEvent): void {
    if (event.type === 'alert') return this.#alerted.emit(event.alert);
    for (const topic of event.topics) this.#stale.add(topic);
    this.#schedule();
  }

  /** As if everything had changed. */
  reload(): void {
    this.receive({ type: 'changed', topics: [...this.#watched] });
  }

  [Symbol.dispose](): void {
    this.#isDisposed = true;
    this.#update?.[Symbol.dispose]();
  }

  #schedule(): void {
    if (this.#isDisposed || this.#stale.size === 0) return;
    this.#update ??= this.#clock.after(GATHER_MS, () => void this.#publish());
  }

  /** One at a time, so that an old state never replaces a newer one. */
  async #publish(): Promise<void> {
    const topics = this.#stale;
    this.#stale = new Set();
    if (topics.has('state')) await this.#loadState();
    this.#update = undefined;
    this.#schedule();
    if (!this.#isDisposed) this.#changed.emit(topics);
  }

  async #loadState(): Promise<void> {
    try {
      this.#state = await this.api.state();
      this.#failure = undefined;
    } catch (error) {
      this.#state = undefined;
      this.#failure = describeError(error);
      this.#log.warn(`The bridge's state is unknown: ${this.#failure}`);
    }
  }
}
