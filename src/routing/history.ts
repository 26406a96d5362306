import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const COMMITS = 30;
const MAX_SUBJECT_CHARS = 200;
/** All that git needs to start and to find its configuration; no key of the user's is among them. */
const INHERITED = ['PATH', 'HOME', 'USERPROFILE', 'XDG_CONFIG_HOME', 'SystemRoot'];

export interface History {
  subjects: string[];
  branch: string;
}

/** Rejects where there is no git, no repository or no commit. */
export async function readHistory(folder: string, signal: AbortSignal): Promise<History> {
  const env = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  // Checking signatures would run whatever program the repository's configuration names.
  const log = ['log', `-${COMMITS}`, '--no-merges', '--no-show-signature', '--encoding=UTF-8', '--format=%s'];
  // `-C` and not `cwd`: Windows looks for the program in the working folder first.
  const git = async (args: string[]): Promise<string> =>
    (await promisify(execFile)('git', ['-C', folder, ...args], { env, signal, windowsHide: true })).stdout.trim();
  const subjects = (await git(log)).split('\n').map((subject) => subject.slice(0, MAX_SUBJECT_CHARS));
  return { subjects, branch: await git(['rev-parse', '--abbrev-ref', 'HEAD']) };
}
