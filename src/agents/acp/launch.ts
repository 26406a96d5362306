import { realpath } from 'node:fs/promises';
import { delimiter, dirname } from 'node:path';
import type { AgentEntry } from '../../settings/groups/agents.ts';
import type { Settings } from '../../settings/settings.ts';
import { childEnvironment } from '../../tools/commands/environment.ts';
import type { SupervisedJob } from '../../tools/commands/supervisor.worker.ts';
import { SANDBOX_ENVIRONMENT, sandboxAvailable, sandboxed } from '../../tools/sandbox.ts';
import { AgentError } from './failure.ts';
import { findProgram } from './find-program.ts';
import type { AgentSpec } from './presets.ts';

/** Without these, programs do not start or find nowhere to write. */
const ESSENTIAL_NAME = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR|LANG)$/i;

/** Which agent works where. */
export interface Placement {
  spec: AgentSpec;
  folder: string;
  /** For a guest or a group. */
  confined: boolean;
}

/** How to start the agent. Throws an `AgentError` when it cannot or may not run. */
export async function launchOf(placement: Placement, settings: Settings, toolSocket: string): Promise<SupervisedJob> {
  const { spec, folder, confined } = placement;
  const file = await findProgram(spec.command);
  if (!file) throw new AgentError('not-installed', spec.command);
  if (confined) return launchInSandbox(placement, await realpath(file), toolSocket);
  const inherited = Object.entries(childEnvironment(settings)).filter(
    ([name]) => spec.inheritEnvironment !== false || ESSENTIAL_NAME.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...variablesOf(spec), ...spec.presetEnv };
  return { file, args: spec.args, cwd: folder, env };
}

/** A guest can read whatever the agent can, so it gets nothing of the owner's login or environment. */
async function launchInSandbox({ spec, folder }: Placement, file: string, toolSocket: string): Promise<SupervisedJob> {
  const { guests, args, presetEnv } = spec;
  if (!guests) throw new AgentError('not-for-guests');
  const [bubblewrap, node] = await Promise.all([findProgram('bwrap'), findProgram('node')]);
  if (!bubblewrap || !(await sandboxAvailable())) throw new AgentError('no-sandbox');
  const interpreters = node ? [await realpath(node)] : [];
  // The editor's runtime relays the bridge's tools.
  const runtime = process.versions.electron ? dirname(process.execPath) : process.execPath;
  const readOnly = [installationOf(file), ...interpreters, runtime, toolSocket, ...(guests.readOnly ?? [])];
  const PATH = [...interpreters.map((path) => dirname(path)), SANDBOX_ENVIRONMENT.PATH].join(delimiter);
  return {
    ...sandboxed({ file, args }, { folder, readOnly, network: true }),
    file: bubblewrap,
    cwd: folder,
    env: { ...SANDBOX_ENVIRONMENT, PATH, ...variablesOf(guests), ...presetEnv },
  };
}

/** A program from npm needs the packages around it. */
function installationOf(file: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;
}

function variablesOf({ env, apiKeyEnv }: Pick<AgentEntry, 'env' | 'apiKeyEnv'>): NodeJS.ProcessEnv {
  return { ...env, ...(apiKeyEnv && { [apiKeyEnv]: process.env[apiKeyEnv] }) };
}
