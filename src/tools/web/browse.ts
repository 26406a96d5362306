import { Worker } from 'node:worker_threads';
import type { DownloadOptions } from '../../net/download.ts';
import { MEGABYTE } from '../files/bytes.ts';
import { KeptWorker, type Lifetime } from '../kept-worker.ts';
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

export type PageParser = KeptWorker<HtmlJob>;

/** Parsing a large page takes seconds, so a worker does it. */
export function pageParser(lifetime: Lifetime): PageParser {
  const options = { resourceLimits: { maxOldGenerationSizeMb: 512 } };
  return new KeptWorker(() => new Worker(new URL('./html.worker.ts', import.meta.url), options), lifetime);
}
