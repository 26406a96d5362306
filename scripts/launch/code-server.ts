import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { errorCode } from '../../src/base/errors.ts';
import { profileArguments } from './profile.ts';
import { findOnPath } from './programs.ts';

const INSTALL_FOLDER = join(homedir(), '.cache', 'wechat-bridge', 'code-server');

export interface CodeServerOptions {
  profile: string;
  vsix?: string;
  /** A free one by default. */
  port?: number;
  /** `none` is for throwaway tests only: whoever reaches the port gets a shell. */
  auth: 'password' | 'none';
  args?: string[];
  env?: NodeJS.ProcessEnv;
}

export interface CodeServer {
  url: string;
  /** Holds the password. */
  configFile: string;
  /** All that the server has printed. */
  output(): string;
  stop(): Promise<void>;
}

export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const { profile, vsix, port = 0, auth, args = [] } = options;
  const program = await findOrInstall();
  const configFile = join(profile, 'config.yaml');
  const common = ['--config', configFile, ...profileArguments(profile)];
  const env = {
    ...process.env,
    ...options.env,
    // conda-forge's launcher needs the Node that lies beside it.
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    // These would hand the window to an editor that is already open, or override the address.
    VSCODE_IPC_HOOK_CLI: undefined,
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
  };
  await mkdir(profile, { recursive: true, mode: 0o700 });
  if (vsix) await execa(program, [...common, '--install-extension', vsix, '--force'], { env });

  const serve = ['--bind-addr', `127.0.0.1:${port}`, '--auth', auth, '--disable-telemetry', '--disable-update-check'];
  // In a process group of its own, so that its extension hosts end with it.
  const child = spawn(program, [...common, ...serve, ...args], { env, detached: true, stdio: 'pipe' });
  const exited = once(child, 'exit');
  const kill = (): void => killGroup(child.pid);
  process.once('exit', kill);

  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        const address = /HTTP server listening on (http:\/\/[\d.:]+)\//.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`code-server did not start:\n${output}`)), reject);
  });
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await exited;
  };
  return { url, configFile, output: () => output, stop };
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

async function findOrInstall(): Promise<string> {
  const program = findOnPath('code-server') ?? join(INSTALL_FOLDER, 'bin', 'code-server');
  if (existsSync(program)) return program;
  const micromamba = findOnPath('micromamba');
  if (!micromamba || process.platform === 'win32') {
    throw new Error('No editor was found. Install VS Code, or put code-server or micromamba on the PATH.');
  }
  console.error(`Installing code-server into ${INSTALL_FOLDER}…`);
  await execa(micromamba, ['create', '-y', '-q', '-p', INSTALL_FOLDER, '-c', 'conda-forge', 'code-server'], {
    stdio: 'inherit',
  });
  return program;
}
