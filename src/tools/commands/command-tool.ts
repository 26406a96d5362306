import * as z from 'zod';
import type { Clock } from '../../base/clock.ts';
import type { Settings } from '../../settings/settings.ts';
import { SANDBOX_ENVIRONMENT, sandboxed } from '../sandbox.ts';
import { defineTool } from '../specs.ts';
import type { Tool } from '../tool.ts';
import { childEnvironment } from './environment.ts';
import { runProcess } from './run-process.ts';
import { shellFor, UNATTENDED_ENVIRONMENT } from './shell.ts';
import { runTimed } from './time-limit.ts';

/** The user has to read all of it on a phone, and cmd.exe takes little more. */
const MAX_COMMAND_CHARS = 8000;

export function commandTool(settings: Settings, clock: Clock): Tool {
  return defineTool({
    name: 'run_command',
    description: `Run a ${process.platform === 'win32' ? 'cmd.exe' : 'bash'} command in the working folder. No input, no background jobs.`,
    parameters: z.object({ command: z.string().trim().min(1).max(MAX_COMMAND_CHARS) }),
    action: ({ command }) => ({ kind: 'command', command }),
    run({ command }, { folder, confined, signal: stop }) {
      const program = confined ? sandboxed(shellFor(command), { folder, hidePath: true }) : shellFor(command);
      const env = { ...(confined ? SANDBOX_ENVIRONMENT : childEnvironment(settings)), ...UNATTENDED_ENVIRONMENT };
      return runTimed(settings, clock, stop, (signal) => runProcess({ ...program, cwd: folder, env }, signal, clock));
    },
  });
}
