import { parentPort } from 'node:worker_threads';
import { rewrite, type RewriteJob } from './rewrite.ts';

parentPort?.on('message', (job: RewriteJob) => parentPort?.postMessage(rewrite(job)));
