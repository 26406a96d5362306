import { readlink, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { windowsNameProblem } from './sensitive-files.ts';

/** Linux gives up at the same numbers. */
const MAX_LINKS = 40;
const MAX_PATH_CHARS = 4096;

/** Where a path really leads, also when its last parts, or the target of a link in it, do not exist yet. */
export async function resolvePath(folder: string, path: string): Promise<string> {
  if (path.length > MAX_PATH_CHARS || /\p{Cc}/u.test(path)) {
    throw new Error('The path is too long or holds a control character.');
  }
  const expanded = path.replace(/^~(?=$|[\\/])/, () => homedir());
  if (process.platform !== 'win32') return followLinks(from(folder, expanded), 0);

  const problem = windowsNameProblem(expanded);
  if (problem) throw new Error(problem);
  const absolute = resolve(folder, expanded);
  // Merely looking at another computer's share would send it the user's credentials.
  const onOtherShare = absolute.startsWith('\\\\') && parse(absolute).root !== parse(folder).root;
  return onOtherShare ? absolute : followLinks(absolute, 0);
}

/** Unlike `join`, keeps `..`, which after a link means the parent of the link's target. */
function from(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

async function followLinks(path: string, links: number): Promise<string> {
  if (links > MAX_LINKS) throw new Error('The path runs through a loop of links.');
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const parent = await followLinks(dirname(path), links);
  const candidate = join(parent, basename(path));
  const target = await readlink(candidate).catch(() => undefined);
  return target === undefined ? candidate : followLinks(from(parent, target), links + 1);
}

/** The path from `folder`, with forward slashes; undefined when it is not inside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  const parts = inner.split(sep);
  return parts[0] === '..' || isAbsolute(inner) ? undefined : parts.join('/');
}

/** Short for files in the folder, whole for others. */
export function displayPath(folder: string, path: string): string {
  return (pathWithin(folder, path) ?? path) || '.';
}
