import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';

export interface Program {
  file: string;
  args: string[];
}

export interface SandboxOptions {
  /** Where the program starts, and the only place where it can leave anything. */
  folder: string;
  /** Further paths that it may read, such as an external agent's installation. */
  readOnly?: readonly string[];
  /** For an external agent that must reach its model. It then reaches this computer's own ports too. */
  network?: boolean;
  /** Shows the folder under a made-up path, and leaves out /proc, whose list of mounts names the real one. */
  hidePath?: boolean;
}

/** All that a sandboxed program needs of an environment. Pass it when spawning, as it inherits what bubblewrap gets. */
export const SANDBOX_ENVIRONMENT = { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: '/tmp', LANG: 'C.UTF-8' } as const;

/** The system's programs and libraries, and nothing about its users. */
const SYSTEM_PATHS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const NETWORK_PATHS = ['/etc/resolv.conf', '/etc/hosts', '/etc/nsswitch.conf', '/etc/ssl/certs', '/etc/pki/ca-trust'];
/** The sandbox's /tmp lives in memory. */
const TMP_BYTES = 256 * 1024 * 1024;
const PROBE_TIMEOUT_MS = 5000;

/** The same program, inside bubblewrap. */
export function sandboxed(
  { file, args }: Program,
  { folder, readOnly = [], network, hidePath }: SandboxOptions,
): Program {
  const shownAs = hidePath ? '/workspace' : folder;
  const visible = [...SYSTEM_PATHS, ...(network ? NETWORK_PATHS : []), ...readOnly];
  return {
    file: 'bwrap',
    args: [
      ['--unshare-all', ...(network ? ['--share-net'] : []), '--hostname', 'sandbox'],
      ['--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
      hidePath ? [] : ['--proc', '/proc', '--remount-ro', '/proc'],
      ['--dev', '/dev', '--size', String(TMP_BYTES), '--tmpfs', '/tmp'],
      ...visible.map((path) => ['--ro-bind-try', path, path]),
      ['--bind', folder, shownAs, '--remount-ro', '/', '--chdir', shownAs, '--', file, ...args],
    ].flat(),
  };
}

/** Tries it, since bubblewrap may be installed where the kernel forbids what it needs. */
export async function sandboxAvailable(): Promise<boolean> {
  if (process.platform !== 'linux') return false;
  const { file, args } = sandboxed({ file: 'true', args: [] }, { folder: tmpdir() });
  return new Promise((resolve) => {
    execFile(file, args, { env: SANDBOX_ENVIRONMENT, timeout: PROBE_TIMEOUT_MS }, (error) => resolve(!error));
  });
}
