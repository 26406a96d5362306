import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as z from 'zod';
import { SECOND_MS } from '../../base/clock.ts';
import type { Persona } from './persona.ts';

const TIME_LIMIT_MS = 10 * SECOND_MS;

/** Imports the source that it is fed, and prints the outcome as its last line. */
const EVALUATE = `
  import { text } from 'node:stream/consumers';
  const outcome = await import('data:text/javascript,' + encodeURIComponent(await text(process.stdin))).then(
    (module) => ({ persona: module.default }),
    (error) => ({ error: String(error?.message).replace(/data:\\S+/g, 'the module').slice(0, 200) }),
  );
  process.stdout.write('\\n' + JSON.stringify(outcome), () => process.exit());`;

const optional = z.string().catch('');
const personaSchema = z.object({
  id: z.string().trim().min(1),
  prompt: z.string().trim().min(1),
  name: optional,
  emoji: optional,
  summary: optional,
  style: optional,
});

/** A LingShu persona is code. It runs in a process of its own, which may not touch files or start programs. */
export async function evaluateLingShu(source: string): Promise<Persona> {
  const running = promisify(execFile)(process.execPath, ['--permission', '--input-type=module', '-e', EVALUATE], {
    env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot: process.env.SystemRoot },
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  running.child.stdin?.on('error', () => running.child.kill()).end(source);
  const outcome = await running
    .then(({ stdout }) => JSON.parse(stdout.slice(stdout.lastIndexOf('\n'))) as { persona?: unknown; error?: string })
    .catch(() => ({ persona: undefined, error: 'it crashed, or did not finish in 10 seconds' }));
  if (outcome.error !== undefined) throw new Error(`The persona module could not be run: ${outcome.error}`);
  const { data } = personaSchema.safeParse(outcome.persona);
  if (!data) throw new Error('The module is no persona: its default export needs an id and a prompt.');
  const { style, ...persona } = data;
  return { ...persona, name: data.name || data.id, prompt: `${data.prompt}\n\n${style}` };
}
