import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';

/** Beside `agent.cmd`, npm installs a shell script `agent`, which Windows cannot start. */
const WINDOWS_ENDINGS = ['.exe', '.cmd', '.bat'];

/** The full path of a command. Never looks in the working folder, where a project could supply its own. */
export async function findProgram(
  command: string,
  searchPath = process.env.PATH ?? '',
  platform = process.platform,
): Promise<string | undefined> {
  const lacksEnding = platform === 'win32' && !WINDOWS_ENDINGS.some((end) => command.toLowerCase().endsWith(end));
  const names = lacksEnding ? WINDOWS_ENDINGS.map((ending) => command + ending) : [command];
  const folders = searchPath.split(delimiter).filter((folder) => isAbsolute(folder));
  const paths = isAbsolute(command) ? names : folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const runnable = await Promise.all(paths.map((path) => isRunnable(path).catch(() => false)));
  return paths[runnable.indexOf(true)];
}

async function isRunnable(path: string): Promise<boolean> {
  await access(path, constants.X_OK);
  return (await stat(path)).isFile();
}
