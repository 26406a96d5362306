import { addAbortListener } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { SECOND_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { unlessAborted } from '../../net/http.ts';
import { childEnvironment } from '../commands/environment.ts';
import { withDeadline } from '../deadline.ts';
import type { ToolContext } from '../tool.ts';
import { type ExternalParts, withinTimeLimit } from './external-tool.ts';
import type { BridgeSide, PluginJob, PluginSide, Runtime } from './protocol.ts';
import { presentResult } from './result.ts';
import type { Call, Run } from './source.ts';

/** For `destroy`, after which the thread ends whatever it is doing. */
const GRACE_MS = SECOND_MS;
/** A plugin that leaks runs out of memory alone. */
const LIMITS = { maxOldGenerationSizeMb: 512 };

export interface PluginParts extends ExternalParts {
  job: PluginJob;
  services: BridgeSide;
  runtimeOf(context: ToolContext): Runtime;
  /** Where a picture that the plugin names really is. Throws if the chat may not have it. */
  locatePicture(path: string): Promise<string>;
}

/** Runs a plugin in a thread of its own. */
export async function connectPlugin(parts: PluginParts, run: Run): Promise<Call> {
  const { job, settings, clock, log } = parts;
  if (job.problem) throw new Error(job.problem);
  await mkdir(job.dataDir, { recursive: true, mode: 0o700 });
  run.ended.throwIfAborted();

  const options = { workerData: job, env: childEnvironment(settings), resourceLimits: LIMITS };
  const worker = new Worker(new URL('./plugin.worker.ts', import.meta.url), options);
  worker.on('error', (error) => run.fail(error));
  worker.on('exit', (code) => run.fail(`The plugin quit with code ${code}.`));
  const plugin = createBirpc<PluginSide, BridgeSide>(parts.services, {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    timeout: -1,
  });
  addAbortListener(run.ended, () => {
    const grace = { clock, limitMs: GRACE_MS, stop: new AbortController().signal, message: 'it did not finish' };
    void withDeadline(grace, (signal) => unlessAborted(plugin.destroy(), signal))
      .catch((error: unknown) => log.debug(`Ending plugin ${job.id}: ${describeError(error)}`))
      .finally(() => void worker.terminate());
  });
  run.offer(await plugin.setUp());

  return async (name, input, context) => {
    // /stop does not lift the limit: a thread that is stuck has to end even if nobody waits for it.
    const json = await withinTimeLimit(parts, { stop: run.ended, hint: `${name} was ended.` }, (signal) => {
      const watch = addAbortListener(signal, () => run.fail(signal.reason));
      const answer = plugin.run(name, input, parts.runtimeOf(context));
      return unlessAborted(answer, signal).finally(() => watch[Symbol.dispose]());
    });
    context.signal.throwIfAborted();
    return presentResult(json, async (path) => context.sendFile(await parts.locatePicture(path)));
  };
}
