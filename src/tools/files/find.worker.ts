import { on } from 'node:events';
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import ignore from 'ignore';
import { displayPath, pathWithin } from '../paths.ts';
import { isSecretFile } from '../sensitive-files.ts';
import { MAX_EDIT_BYTES } from './bytes.ts';
import { decodeText, isBinary } from './encoding.ts';
import { walkFiles } from './walk.ts';

export interface FindJob {
  /** The project: its ignore files apply, and results are named from it. */
  folder: string;
  /** The folder or the one file to look in. */
  path: string;
  glob: string | undefined;
  /** Without one, files are listed. */
  pattern: RegExp | undefined;
  /** The editor's text by path, for files with unsaved changes. */
  unsaved: Map<string, string>;
}

const MAX_LISTED = 300;
const MAX_MATCHES = 100;
/** Around a match, so that one minified line does not crowd out the rest. */
const CONTEXT_CHARS = 120;
/** Each further `{a,b}` doubles the patterns that a glob stands for. */
const MAX_ALTERNATIVES = 100;
/** Most source files fit, and reading into one buffer takes under half the time of making one for each. */
const scratch = Buffer.alloc(64 * 1024);

interface Found {
  path: string;
  secret(): boolean;
}

async function* candidates({ folder, path, glob }: FindJob): AsyncGenerator<Found, void, void> {
  // A file that is named outright has been through the approval policy by that name.
  if (statSync(path).isFile()) return yield { path, secret: () => false };
  const under = pathWithin(folder, path);
  const root = under === undefined ? path : folder;
  const wanted = glob ? ignore({ allowRelativePaths: true }).add(alternatives(glob.replace(/^\.\//, ''))) : undefined;
  for await (const name of walkFiles(root, under)) {
    if (wanted && !wanted.ignores(name) && !(under && wanted.ignores(name.slice(under.length + 1)))) continue;
    yield { path: join(root, name), secret: () => isSecretFile(name) };
  }
}

/** Ignore patterns know no `{ts,tsx}`. */
function alternatives(glob: string): string[] {
  const [group, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (group === undefined || choices === undefined) return [glob];
  const all = choices.split(',').flatMap((choice) => alternatives(glob.replace(group, () => choice)));
  if (all.length > MAX_ALTERNATIVES) throw new Error(`The glob stands for over ${MAX_ALTERNATIVES} patterns.`);
  return all;
}

async function list(job: FindJob): Promise<string> {
  const names: string[] = [];
  for await (const { path } of candidates(job)) {
    if (names.length === MAX_LISTED) {
      return `${names.sort().join('\n')}\n[only the ${MAX_LISTED} shallowest files; narrow by path or glob]`;
    }
    names.push(displayPath(job.folder, path));
  }
  return names.sort().join('\n') || 'No files.';
}

async function search(job: FindJob, pattern: RegExp): Promise<string> {
  const matches: string[] = [];
  let skipped = 0;
  for await (const file of candidates(job)) {
    const text = job.unsaved.get(file.path) ?? textOf(file.path);
    if (text === undefined) skipped++;
    if (text === undefined || !pattern.test(text) || file.secret()) continue;
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      const at = line.search(pattern);
      if (at < 0) continue;
      if (matches.length === MAX_MATCHES) return `${matches.join('\n')}\n[more matches; narrow the search]`;
      const excerpt = line.slice(Math.max(0, at - CONTEXT_CHARS), at + CONTEXT_CHARS);
      matches.push(`${displayPath(job.folder, file.path)}:${index + 1}: ${excerpt.trim().toWellFormed()}`);
    }
  }
  const note = skipped > 0 ? `\n[${skipped} binary, unreadable or very large files were skipped]` : '';
  return (matches.join('\n') || 'No matches.') + note;
}

function textOf(path: string): string | undefined {
  try {
    const bytes = bytesOf(path);
    const decoded = bytes && decodeText(bytes);
    return decoded && !isBinary(decoded) ? decoded.text : undefined;
  } catch {
    return undefined;
  }
}

/** Valid until the next call. Undefined for a file that is too large. */
function bytesOf(path: string): Buffer | undefined {
  const file = openSync(path, 'r');
  try {
    const length = readSync(file, scratch, { position: 0 });
    if (length < scratch.length) return scratch.subarray(0, length);
    return fstatSync(file).size > MAX_EDIT_BYTES ? undefined : readFileSync(file);
  } finally {
    closeSync(file);
  }
}

// An error ends the worker, and reaches the tool that way.
if (parentPort) {
  for await (const [job] of on(parentPort, 'message') as AsyncIterable<[FindJob]>) {
    parentPort.postMessage(await (job.pattern ? search(job, job.pattern) : list(job)));
  }
}
