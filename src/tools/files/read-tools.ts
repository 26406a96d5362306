import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import { MINUTE_MS, type Clock } from '../../base/clock.ts';
import { withDeadline } from '../deadline.ts';
import { resolvePath } from '../paths.ts';
import { defineTool } from '../specs.ts';
import type { Tool } from '../tool.ts';
import { answerOf } from '../worker-job.ts';
import { fileSize, MEGABYTE } from './bytes.ts';
import { pageOf, pageOfBytes } from './page.ts';
import type { ReadJob } from './read.worker.ts';

/** As large as an attachment may be. */
const MAX_READ_BYTES = 100 * MEGABYTE;
/** Decoding more would hold up the event loop. */
const MAX_INLINE_BYTES = MEGABYTE / 2;
/** A small document can unpack into a huge one. */
const WORKER_LIMITS = { maxOldGenerationSizeMb: 1024 };

export function readFileTool(clock: Clock): Tool {
  return defineTool({
    name: 'read_file',
    description: 'Read a text, PDF or docx file, a page at a time.',
    parameters: z.object({
      path: z.string().min(1),
      line: z.int().min(1).optional(),
      limit: z.int().min(1).optional(),
    }),
    action: ({ path }) => ({ kind: 'read', path }),
    async run({ path: named, line = 1, limit = Infinity }, { folder, workspace, signal: stop }) {
      const job: ReadJob = { path: await resolvePath(folder, named), line, limit };
      const unsaved = await workspace.unsavedText(job.path);
      if (unsaved !== undefined) return `[with the user's unsaved changes]\n${pageOf(unsaved, job)}`;

      const size = await sizeOfExisting(job.path, named);
      if (size > MAX_READ_BYTES) throw new Error(`Files over ${MAX_READ_BYTES / MEGABYTE} MB cannot be read.`);
      if (size <= MAX_INLINE_BYTES && !/\.(pdf|docx)$/i.test(job.path))
        return pageOfBytes(await readFile(job.path), job);
      const options = { workerData: job, resourceLimits: WORKER_LIMITS };
      return withDeadline({ clock, limitMs: MINUTE_MS, stop, message: 'Reading the file took too long.' }, (signal) =>
        answerOf(new Worker(new URL('./read.worker.ts', import.meta.url), options), signal),
      );
    },
  });
}

export function sendFileTool(): Tool {
  return defineTool({
    name: 'send_file',
    description: 'Send a file or picture to this chat, optionally under another name.',
    parameters: z.object({ path: z.string().min(1), name: z.string().max(200).optional() }),
    action: ({ path }) => ({ kind: 'send', path }),
    async run({ path: named, name }, context) {
      const path = await resolvePath(context.folder, named);
      await sizeOfExisting(path, named);
      await context.sendFile(path, name ? { name } : undefined);
      return 'Queued for sending.';
    },
  });
}

async function sizeOfExisting(path: string, named: string): Promise<number> {
  const size = await fileSize(path);
  if (size === null) throw new Error(`There is no file ${named}.`);
  return size;
}
