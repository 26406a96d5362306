import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import { SECOND_MS } from '../../base/clock.ts';
import { withDeadline } from '../deadline.ts';
import { KeptWorker, type Lifetime } from '../kept-worker.ts';
import { resolvePath } from '../paths.ts';
import { defineTool } from '../specs.ts';
import type { Tool, ToolContext } from '../tool.ts';
import type { Workspace } from '../workspace.ts';
import type { FindJob } from './find.worker.ts';

/** Enough for 100,000 files on a slow disk; a regular expression that backtracks without end is cut off here. */
const TIMEOUT_MS = 30 * SECOND_MS;
const scope = { path: z.string().optional(), glob: z.string().max(200).optional() };

export function findTools(lifetime: Lifetime): Tool[] {
  const { clock } = lifetime;
  const finder = new KeptWorker<FindJob>(() => new Worker(new URL('./find.worker.ts', import.meta.url)), lifetime);

  async function find(
    context: ToolContext,
    { path = '.', glob }: { path?: string; glob?: string },
    pattern?: RegExp,
  ): Promise<string> {
    const job: FindJob = {
      folder: await resolvePath(context.folder, '.'),
      path: await resolvePath(context.folder, path),
      glob,
      pattern,
      unsaved: pattern ? await unsavedTexts(context.workspace) : new Map<string, string>(),
    };
    const message = 'That took too long. Narrow the path or glob, or simplify the pattern.';
    return withDeadline({ clock, limitMs: TIMEOUT_MS, stop: context.signal, message }, (signal) =>
      finder.ask(job, signal),
    );
  }

  return [
    defineTool({
      name: 'list_files',
      description: 'List files recursively, except ignored ones.',
      parameters: z.object(scope),
      action: ({ path = '.' }) => ({ kind: 'read', path }),
      run: (args, context) => find(context, args),
    }),
    defineTool({
      name: 'search_files',
      description: 'Find lines by JavaScript regex. All lower case ignores case.',
      parameters: z.object({ pattern: z.string().min(1), ...scope }),
      action: ({ path = '.' }) => ({ kind: 'read', path }),
      run: (args, context) => find(context, args, compile(args.pattern)),
    }),
  ];
}

function compile(pattern: string): RegExp {
  const hasCapitals = /\p{Lu}/u.test(pattern.replace(/\\./g, ''));
  return new RegExp(pattern, hasCapitals ? 'm' : 'mi');
}

async function unsavedTexts(workspace: Workspace): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const { path, unsaved } of await workspace.openFiles()) {
    const text = unsaved ? await workspace.unsavedText(path) : undefined;
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}
