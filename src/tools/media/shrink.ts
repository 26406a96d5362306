import { rm, writeFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { MINUTE_MS, type Clock } from '../../base/clock.ts';
import { pictureAllowance, plainFileSize, smallCopyOf } from '../../models/pictures.ts';
import { withDeadline } from '../deadline.ts';
import { answerOf } from '../worker-job.ts';
import type { ShrinkJob } from './shrink.worker.ts';

/** Saves a small copy beside each picture that is too large for a model. The original stays as it is. */
export class PictureShrinker {
  readonly #clock: Clock;
  /** One at a time, since a decoded photo takes hundreds of megabytes. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** For a picture that is one of `count` in its message. Throws when it needs a copy and cannot get one. */
  async shrink(path: string, count: number, stop: AbortSignal): Promise<void> {
    const job: ShrinkJob = { path, maxBytes: pictureAllowance(count) };
    if (((await plainFileSize(path)) ?? 0) <= job.maxBytes) return;
    const run = (): Promise<void> => this.#saveCopy(job, stop);
    await (this.#queue = this.#queue.then(run, run));
  }

  async #saveCopy(workerData: ShrinkJob, stop: AbortSignal): Promise<void> {
    const { path } = workerData;
    // While it waited, a guest's command may have put a link in the place of the picture or of its copy.
    if (stop.aborted || (await plainFileSize(path)) === undefined) return;
    const limit = { clock: this.#clock, limitMs: MINUTE_MS, stop, message: 'Shrinking the picture took too long.' };
    const bytes = await withDeadline(limit, (signal) =>
      answerOf<Uint8Array>(new Worker(new URL('./shrink.worker.ts', import.meta.url), { workerData }), signal),
    );
    if ((await plainFileSize(path)) === undefined) return;
    await rm(smallCopyOf(path), { force: true });
    await writeFile(smallCopyOf(path), bytes, { flag: 'wx', mode: 0o600 });
  }
}
