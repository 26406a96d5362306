import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import { SECOND_MS } from '../../base/clock.ts';
import type { ChangeLog } from '../changes/change-log.ts';
import { withDeadline } from '../deadline.ts';
import { KeptWorker, type Lifetime } from '../kept-worker.ts';
import { resolvePath } from '../paths.ts';
import { defineTool } from '../specs.ts';
import type { Tool, ToolContext } from '../tool.ts';
import { digest, MAX_EDIT_BYTES, readEditable, TOO_LARGE } from './bytes.ts';
import { rewrite, type RewriteJob } from './rewrite.ts';

/** Rewriting more would hold up the event loop. */
const MAX_INLINE_BYTES = 128 * 1024;
const TIMEOUT_MS = 30 * SECOND_MS;
const REFUSALS = {
  unsaved: 'The user has unsaved changes in this file, so it was left alone. Ask them to save it.',
  changed: 'The file changed just now, so it was left alone. Read it again.',
};

export function writeTools(changes: ChangeLog, lifetime: Lifetime): Tool[] {
  const rewriter = new KeptWorker<RewriteJob>(
    () => new Worker(new URL('./rewrite.worker.ts', import.meta.url)),
    lifetime,
  );

  async function rewritten(job: RewriteJob, stop: AbortSignal): Promise<Buffer> {
    if (job.before.length <= MAX_INLINE_BYTES) return rewrite(job);
    const limit = { clock: lifetime.clock, limitMs: TIMEOUT_MS, stop, message: 'The edit took too long.' };
    return Buffer.from(await withDeadline(limit, (signal) => rewriter.ask<Uint8Array>(job, signal)));
  }

  async function write(context: ToolContext, named: string, change: RewriteJob['change']): Promise<string> {
    const path = await resolvePath(context.folder, named);
    if ((await context.workspace.unsavedText(path)) !== undefined) throw new Error(REFUSALS.unsaved);
    const before = await readEditable(path);
    const after = before ? await rewritten({ before, change }, context.signal) : created(named, change);
    if (after.length > MAX_EDIT_BYTES) throw new Error(TOO_LARGE);
    if (before?.equals(after)) return 'The file already has this content.';

    await changes.beforeWrite(context, path, before);
    const replacement = { path, base64: after.toString('base64'), expectedDigest: digest(before) };
    const outcome = context.signal.aborted ? 'changed' : await context.workspace.replaceFile(replacement);
    if (outcome !== 'replaced') {
      await changes.cancelWrite(context, path);
      throw new Error(REFUSALS[outcome]);
    }
    await changes.afterWrite(context, path);
    return `${before ? 'Changed' : 'Created'} ${named}.`;
  }

  return [
    defineTool({
      name: 'write_file',
      description: 'Create or replace a text file.',
      parameters: z.object({ path: z.string().min(1), content: z.string() }),
      action: ({ path }) => ({ kind: 'write', path }),
      run: ({ path, content }, context) => write(context, path, content),
    }),
    defineTool({
      name: 'edit_file',
      description: 'Replace exact text, which must occur once unless all is set.',
      parameters: z.object({
        path: z.string().min(1),
        old_text: z.string().min(1),
        new_text: z.string(),
        all: z.boolean().optional(),
      }),
      action: ({ path }) => ({ kind: 'write', path }),
      run: ({ path, old_text: oldText, new_text: newText, all = false }, context) =>
        write(context, path, { oldText, newText, all }),
    }),
  ];
}

function created(named: string, change: RewriteJob['change']): Buffer {
  if (typeof change !== 'string') throw new Error(`There is no file ${named}. Create it with write_file.`);
  return Buffer.from(change);
}
