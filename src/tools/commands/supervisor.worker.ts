// A process of its own between the extension host and a command. When its channel to the host closes, because the
// host closed it or was killed, it ends the command and everything that the command started.
import { spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { join } from 'node:path';

export interface SupervisedJob {
  file: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const WINDOWS = process.platform === 'win32';
/** What shells answer for a command that they cannot find. */
const NOT_STARTED = 127;

function supervise({ file, args, cwd, env }: SupervisedJob): void {
  const child = spawn(file, args, {
    cwd,
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
    detached: !WINDOWS,
    windowsHide: true,
    windowsVerbatimArguments: true,
  });
  child.on('error', (error) => process.stderr.write(`${error.message}\n`, () => process.exit(NOT_STARTED)));
  const { pid } = child;
  if (pid === undefined) return;
  child.on('exit', (code, signal) => {
    if (!WINDOWS) kill(-pid);
    process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0));
  });
  for (const event of ['disconnect', 'SIGTERM', 'SIGHUP']) process.on(event, () => endTree(pid));
  if (!process.connected) endTree(pid);
}

function endTree(root: number): void {
  if (WINDOWS) {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(root), '/t', '/f'], { windowsHide: true });
    return;
  }
  // Descendants may have left the command's process group to lead their own.
  for (const pid of treeOf(root)) {
    kill(-pid);
    kill(pid);
  }
}

function treeOf(root: number): Set<number> {
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8', timeout: 500 });
  const children = Map.groupBy(String(table.stdout).matchAll(/(\d+) +(\d+)/g), (row) => Number(row[2]));
  const tree = new Set([root]);
  for (const pid of tree) for (const row of children.get(pid) ?? []) tree.add(Number(row[1]));
  return tree;
}

/** False when it has ended already, or belongs to another user. */
function kill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

process.once('message', supervise);
