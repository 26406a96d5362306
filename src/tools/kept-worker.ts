import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { SECOND_MS, type Clock } from '../base/clock.ts';

/** Spans the model's thinking between two calls of a turn. After it, the worker's memory is given back. */
const KEEP_MS = 30 * SECOND_MS;

export interface Lifetime {
  clock: Clock;
  /** Without it, the owner calls `release`. */
  closing?: AbortSignal;
}

/** Keeps one worker for a while after a job, since starting it takes far longer than most jobs do. */
export class KeptWorker<Job> {
  readonly #start: () => Worker;
  readonly #lifetime: Lifetime;
  #idle: { worker: Worker; timer: Disposable } | undefined;

  /** The worker answers each message with one message. */
  constructor(start: () => Worker, lifetime: Lifetime) {
    this.#start = start;
    this.#lifetime = lifetime;
  }

  /** Each job has a worker to itself, which ends when the job fails or the signal aborts, whatever it is doing. */
  async ask<Answer>(job: Job, signal: AbortSignal): Promise<Answer> {
    const worker = this.#take() ?? this.#start();
    try {
      worker.postMessage(job);
      const messages: unknown[] = await once(worker, 'message', { signal });
      this.#keep(worker);
      return messages[0] as Answer;
    } catch (error) {
      void worker.terminate();
      throw error;
    }
  }

  /** Ends the worker that is being kept, if any. */
  readonly release = (): void => void this.#take()?.terminate();

  #keep(worker: Worker): void {
    const { clock, closing } = this.#lifetime;
    if (this.#idle || closing?.aborted) return void worker.terminate();
    this.#idle = { worker, timer: clock.after(KEEP_MS, this.release) };
    closing?.addEventListener('abort', this.release);
  }

  #take(): Worker | undefined {
    const { worker, timer } = this.#idle ?? {};
    this.#idle = undefined;
    timer?.[Symbol.dispose]();
    this.#lifetime.closing?.removeEventListener('abort', this.release);
    return worker;
  }
}
