import { SECOND_MS, type Clock } from '../../base/clock.ts';
import type { Settings } from '../../settings/settings.ts';
import { withDeadline } from '../deadline.ts';
import type { TaskOutcome } from '../workspace.ts';

/** Runs a command or task under the time limit, and words its outcome for the model. */
export function runTimed(
  settings: Settings,
  clock: Clock,
  stop: AbortSignal,
  run: (signal: AbortSignal) => Promise<TaskOutcome>,
): Promise<string> {
  const seconds = settings.get('tools.commandTimeoutSeconds');
  const message = `stopped at the time limit of ${seconds} s`;
  return withDeadline({ clock, limitMs: seconds * SECOND_MS, stop, message }, async (signal) => {
    const { exitCode, output = '[the editor does not share this output; run_command does]' } = await run(signal);
    stop.throwIfAborted();
    return `${output}\n[${signal.aborted ? message : `exit code ${exitCode ?? 'unknown'}`}]`.replace(/^\n/, '');
  });
}
