import { Worker } from 'node:worker_threads';
import type { DownloadOptions } from '../../net/download.ts';
import { MEGABYTE } from '../files/bytes.ts';
import { answerOf } from '../worker-job.ts';
import type { HtmlJob } from './html.worker.ts';

/** Many sites turn away whatever does not look like a desktop browser. */
export const AS_BROWSER = {
  maxBytes: 3 * MEGABYTE,
  headers: {
    'user-agent':
      'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
    accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
    'accept-language': 'zh-CN,zh;q=0.9,en;q=0.8',
  },
} satisfies Partial<DownloadOptions>;

/** Parsing a large page takes seconds, so a worker does it. */
export function parseInWorker<Answer>(job: HtmlJob, signal: AbortSignal): Promise<Answer> {
  const options = { workerData: job, resourceLimits: { maxOldGenerationSizeMb: 512 } };
  return answerOf(new Worker(new URL('./html.worker.ts', import.meta.url), options), signal);
}
