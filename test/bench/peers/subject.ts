import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { errorCode } from '../../../src/base/errors.ts';

/** An orderly end spares the next start a recovery. */
const GRACE_MS = 10_000;

export interface Running {
  pid: number;
  close(): Promise<unknown>;
}

/** A bridge that is logged in, and starts as often as it is asked to. */
export type Subject = () => Running;

/** In a process group of its own, so that whatever it starts ends with it. If it ends unasked, so does the run. */
export function launch(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Running {
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(child, 'exit');
  const killGroup = () => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') throw error;
    }
  };
  const complain = (code: number | null) => {
    throw new Error(`${args[0]} ended by itself, with code ${code}.`);
  };
  process.prependOnceListener('exit', killGroup);
  child.once('exit', complain);
  return {
    pid: child.pid!,
    async close() {
      child.off('exit', complain).kill();
      await Promise.race([exited, setTimeout(GRACE_MS, undefined, { ref: false })]);
      killGroup();
      process.off('exit', killGroup);
    },
  };
}
