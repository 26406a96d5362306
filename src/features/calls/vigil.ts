import { every, SECOND_MS } from '../../base/clock.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Feature } from '../../bridge/feature.ts';
import { Inhibitor } from './inhibitor.ts';

/** A turn that is over sooner than this starts no process. */
const CHECK_MS = 5 * SECOND_MS;

export interface VigilState {
  holding: boolean;
  /** Why sleep cannot be held off. Only the first window to ask is told. */
  failure?: string;
}

/** Keeps the computer awake while turns run, also while one waits for an approval. */
export class Vigil implements Disposable {
  readonly #bridge: Bridge;
  readonly #inhibitor: Inhibitor;
  #checks: Disposable | undefined;
  #hasFailed = false;
  #untoldFailure: string | undefined;

  readonly feature: Feature = {
    name: 'keep awake',
    turnStarted: () => void (this.#checks ??= every(this.#bridge.clock, CHECK_MS, () => this.#check())),
  };

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.#inhibitor = new Inhibitor(bridge.settings, (cause) => {
      this.#hasFailed = true;
      this.#untoldFailure = cause;
      bridge.log.warn(`The computer cannot be kept awake: ${cause}`);
      bridge.desk.changed('jobs');
    });
  }

  takeState(): VigilState {
    const failure = this.#untoldFailure;
    this.#untoldFailure = undefined;
    return { holding: this.#inhibitor.isHolding, failure };
  }

  [Symbol.dispose](): void {
    this.#checks?.[Symbol.dispose]();
    this.#checks = undefined;
    this.#inhibitor.release();
  }

  #check(): void {
    const { turns, settings, desk } = this.#bridge;
    const wasHolding = this.#inhibitor.isHolding;
    if (turns.running.length === 0 || this.#hasFailed || !settings.get('keepAwake.duringTurns')) this[Symbol.dispose]();
    else if (turns.running.some((stint) => stint.waitsForUser || stint.workedMs() >= CHECK_MS)) this.#inhibitor.hold();
    if (this.#inhibitor.isHolding !== wasHolding) desk.changed('jobs');
  }
}
