import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SECOND_MS } from '../base/clock.ts';

const COMMITS = 30;
/** Well within the wait for the whole survey, so that a git that hangs costs only the history. */
const WAIT_MS = 5 * SECOND_MS;
const MAX_SUBJECT_CHARS = 200;
/** All that git needs to start and to find its configuration; no key of the user's is among them. */
const INHERITED = ['PATH', 'HOME', 'USERPROFILE', 'XDG_CONFIG_HOME', 'SystemRoot'];

export interface History {
  subjects: string[];
  branch: string;
}

/** Rejects where there is no git, no repository or no commit. */
export async function readHistory(folder: string): Promise<History> {
  const signal = AbortSignal.timeout(WAIT_MS);
  const env = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  // Checking signatures would run whatever program the repository's configuration names.
  const log = ['log', `-${COMMITS}`, '--no-merges', '--no-show-signature', '--encoding=UTF-8', '--format=%s'];
  // `-C` and not `cwd`: Windows looks for the program in the working folder first.
  const git = async (args: string[]): Promise<string> =>
    (await promisify(execFile)('git', ['-C', folder, ...args], { env, signal, windowsHide: true })).stdout.trim();
  const subjects = (await git(log)).split('\n').map((subject) => subject.slice(0, MAX_SUBJECT_CHARS));
  return { subjects, branch: await git(['rev-parse', '--abbrev-ref', 'HEAD']) };
}
