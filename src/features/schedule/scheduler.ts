import { MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { reportFault } from '../../bridge/core.ts';
import { decideRun, planFrom } from '../../schedule/decide.ts';
import { followSettings } from './from-settings.ts';
import { type Job, JOB_TAG_PREFIX } from './job.ts';
import type { Jobs } from './jobs.ts';
import { placeOf } from './place.ts';
import { runJob } from './run.ts';

/** After a start, the other windows get this long to tell their folders before a project counts as closed. */
const FOLDER_WAIT_MS = MINUTE_MS;

const RETRY_MS = 5 * SECOND_MS;

/** One timer for all jobs, and none while no job is waiting. */
export class Scheduler implements Disposable {
  readonly #bridge: Bridge;
  readonly #jobs: Jobs;
  readonly #startedAt: number;
  readonly #watches: Disposable[];
  #timer: Disposable | undefined;
  #settingsAreNew = true;

  constructor(bridge: Bridge, jobs: Jobs) {
    this.#bridge = bridge;
    this.#jobs = jobs;
    this.#startedAt = bridge.clock.now();
    this.#watches = [
      jobs.onChange(() => this.#lookIn(0)),
      bridge.outbox.onDelivery(({ tag }) => tag.startsWith(JOB_TAG_PREFIX) && this.#lookIn(0)),
      bridge.settings.onChange(() => {
        this.#settingsAreNew = true;
        this.#lookIn(0);
      }),
    ];
    this.#lookIn(0);
  }

  [Symbol.dispose](): void {
    for (const each of [...this.#watches, this.#timer]) each?.[Symbol.dispose]();
  }

  #lookIn(delayMs: number): void {
    this.#timer?.[Symbol.dispose]();
    if (delayMs === Infinity) return;
    this.#timer = this.#bridge.clock.after(delayMs, () => {
      try {
        this.#lookIn(this.#look());
      } catch (error) {
        reportFault(this.#bridge, 'Running a job', error);
        this.#lookIn(RETRY_MS);
      }
    });
  }

  /** Acts on one job at most, so that a crowd of them never blocks the editor. Returns how long to wait. */
  #look(): number {
    if (this.#settingsAreNew && followSettings(this.#bridge, this.#jobs)) return 0;
    this.#settingsAreNew = false;
    let waitMs = Infinity;
    if (!this.#bridge.settings.get('enabled')) return waitMs;
    for (const job of this.#jobs.all()) {
      waitMs = Math.min(waitMs, this.#attend(job));
      if (waitMs === 0) break;
    }
    return waitMs;
  }

  #attend(job: Job): number {
    const now = this.#bridge.clock.now();
    const decision = decideRun(job.plan, now);
    if (job.paused && decision.kind !== 'finished') return Infinity;
    switch (decision.kind) {
      case 'wait':
        return decision.ms;
      case 'finished':
        if (this.#jobs.isOver(job)) this.#jobs.delete(job);
        return Infinity;
      case 'plan-again':
        this.#jobs.save({ ...job, plan: planFrom(job.timing, now) });
        return 0;
      case 'run': {
        const justStarted = Math.abs(now - this.#startedAt) < FOLDER_WAIT_MS;
        if (justStarted && placeOf(this.#bridge, job).kind === 'unknown-project') return RETRY_MS;
        runJob(this.#bridge, this.#jobs, job, decision);
        return 0;
      }
    }
  }
}
