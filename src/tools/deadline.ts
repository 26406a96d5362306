import type { Clock } from '../base/clock.ts';

/** Runs a job with a signal that aborts when `stop` does, or after `limitMs` with an error that says `message`. */
export async function withDeadline<T>(
  { clock, limitMs, stop, message }: { clock: Clock; limitMs: number; stop: AbortSignal; message: string },
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new AbortController();
  const timer = clock.after(limitMs, () => deadline.abort(new Error(message)));
  const signal = AbortSignal.any([stop, deadline.signal]);
  try {
    return await job(signal);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    timer[Symbol.dispose]();
  }
}
