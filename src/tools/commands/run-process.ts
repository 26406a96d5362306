import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { sleep, type Clock } from '../../base/clock.ts';
import type { TaskOutcome } from '../workspace.ts';
import { BoundedOutput } from './bounded-output.ts';
import type { SupervisedJob } from './supervisor.worker.ts';

/** A daemon that the command left behind may hold its output open for ever. */
const DRAIN_MS = 200;

/** Runs a program to its end. When the signal aborts, ends its whole process tree and returns the output so far. */
export async function runProcess(job: SupervisedJob, signal: AbortSignal, clock: Clock): Promise<TaskOutcome> {
  signal.throwIfAborted();
  const script = fileURLToPath(new URL('./supervisor.worker.ts', import.meta.url));
  const supervisor = spawn(process.execPath, ['--no-warnings', script], {
    env: { ELECTRON_RUN_AS_NODE: '1', PATH: process.env.PATH, SystemRoot: process.env.SystemRoot },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // It has to outlive a host that is killed, to clean up after it.
    detached: true,
    windowsHide: true,
  });
  const output = new BoundedOutput();
  const streams = [supervisor.stdout, supervisor.stderr].filter((stream) => stream !== null);
  const closed = streams.map((stream) => {
    stream.on('data', (chunk: Buffer) => output.add(chunk));
    return new Promise((resolve) => stream.on('close', resolve));
  });
  const stop = (): void => {
    if (supervisor.connected) supervisor.disconnect();
  };
  signal.addEventListener('abort', stop);
  try {
    supervisor.send(job);
    await once(supervisor, 'exit');
    const drained = new AbortController();
    void Promise.all(closed).then(() => drained.abort());
    await sleep(clock, DRAIN_MS, drained.signal);
    return { exitCode: supervisor.exitCode ?? undefined, output: output.text() };
  } finally {
    signal.removeEventListener('abort', stop);
    for (const stream of streams) stream.destroy();
  }
}
