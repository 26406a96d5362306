import { createReadStream } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { delimiter, dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import type { AgentEntry } from '../../settings/groups/agents.ts';
import type { Settings } from '../../settings/settings.ts';
import { childEnvironment } from '../../tools/commands/environment.ts';
import type { SupervisedJob } from '../../tools/commands/supervisor.worker.ts';
import { withTemporaryFile } from '../../tools/media/temporary-file.ts';
import { SANDBOX_ENVIRONMENT, sandboxAvailable, sandboxed } from '../../tools/sandbox.ts';
import { AgentError, lastWords } from './failure.ts';
import { findProgram } from './find-program.ts';
import type { AgentSpec } from './presets.ts';

/** Without these, programs do not start or find nowhere to write. */
const ESSENTIAL_NAME = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR|LANG)$/i;
/** An agent's settings, which may hold the prompts of its helpers. */
const MAX_OUTPUT_BYTES = 4_000_000;

/** Which agent works where. */
export interface Placement {
  spec: AgentSpec;
  folder: string;
  /** For a guest or a group. */
  confined: boolean;
}

type Launcher = (args: string[]) => SupervisedJob;

/** How to start the agent. Throws an `AgentError` when it cannot or may not run. */
export async function launchOf(
  placement: Placement,
  { settings, toolSocket, signal }: { settings: Settings; toolSocket: string; signal: AbortSignal },
): Promise<SupervisedJob> {
  const { spec, confined } = placement;
  const file = await findProgram(spec.command);
  if (!file) throw new AgentError('not-installed', spec.command);
  const launcher = confined
    ? await inSandbox(placement, await realpath(file), toolSocket)
    : asOwner(placement, file, settings);
  const asking = await spec.askingEnv?.(spec.args, (args) => outputOf(launcher(args), signal));
  const job = launcher(spec.args);
  // Last, so that the entry's own variables cannot stop it from asking.
  return { ...job, env: { ...job.env, ...asking } };
}

function asOwner({ spec, folder }: Placement, file: string, settings: Settings): Launcher {
  const inherited = Object.entries(childEnvironment(settings)).filter(
    ([name]) => spec.inheritEnvironment !== false || ESSENTIAL_NAME.test(name),
  );
  return (args) => ({ file, args, cwd: folder, env: { ...Object.fromEntries(inherited), ...variablesOf(spec) } });
}

/** A guest can read whatever the agent can, so it gets nothing of the owner's login or environment. */
async function inSandbox({ spec: { guests }, folder }: Placement, file: string, toolSocket: string): Promise<Launcher> {
  if (!guests) throw new AgentError('not-for-guests');
  const [bubblewrap, node] = await Promise.all([findProgram('bwrap'), findProgram('node')]);
  if (!bubblewrap || !(await sandboxAvailable())) throw new AgentError('no-sandbox');
  const interpreters = node ? [await realpath(node)] : [];
  // The editor's runtime relays the bridge's tools.
  const runtime = process.versions.electron ? dirname(process.execPath) : process.execPath;
  const readOnly = [installationOf(file), ...interpreters, runtime, toolSocket, ...(guests.readOnly ?? [])];
  const PATH = [...interpreters.map((path) => dirname(path)), SANDBOX_ENVIRONMENT.PATH].join(delimiter);
  return (args) => ({
    ...sandboxed({ file, args }, { folder, readOnly, network: true }),
    file: bubblewrap,
    cwd: folder,
    env: { ...SANDBOX_ENVIRONMENT, PATH, ...variablesOf(guests) },
  });
}

/** Through a file, since opencode quits before a pipe has taken all of a long output. */
function outputOf({ file, args, cwd, env }: SupervisedJob, cancelSignal: AbortSignal): Promise<string> {
  return withTemporaryFile({ name: 'output', bytes: Buffer.alloc(0) }, async (path) => {
    const { execa } = await import('execa');
    const stdout = (await open(path, 'w')).createWriteStream();
    const options = { cwd, env, cancelSignal, stdout, extendEnv: false, killSignal: 'SIGKILL' } as const;
    const { failed, stderr } = await execa(file, args, { ...options, stdin: 'ignore', reject: false });
    await finished(stdout.end());
    if (failed) throw new AgentError('no-start', lastWords(stderr));
    return text(createReadStream(path, { end: MAX_OUTPUT_BYTES }));
  });
}

/** A program from npm needs the packages around it. */
function installationOf(file: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;
}

function variablesOf({ env, apiKeyEnv }: Pick<AgentEntry, 'env' | 'apiKeyEnv'>): NodeJS.ProcessEnv {
  return { ...env, ...(apiKeyEnv && { [apiKeyEnv]: process.env[apiKeyEnv] }) };
}
