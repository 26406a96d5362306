import { lstat, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import ignore, { type Ignore } from 'ignore';

const IGNORE_FILES = ['.gitignore', '.ignore'];
const ALWAYS_SKIPPED = new Set(['.git', '.hg', '.svn', 'node_modules']);
const MAX_IGNORE_FILE_BYTES = 256 * 1024;
/** Matching this many names takes a few milliseconds; then other work gets its turn. */
const NAMES_PER_SLICE = 500;

/** The rules of one folder, which is named from the root and ends in a slash. */
interface Rules {
  folder: string;
  patterns: Ignore;
}

/**
 * The files under `root` that no ignore file excludes, named from `root` with forward slashes, shallow ones first.
 * Links are never followed. `under` narrows the walk to a subfolder, which is entered even if it is ignored.
 */
export async function* walkFiles(root: string, under = ''): AsyncGenerator<string> {
  const start = under && `${under}/`;
  const queue = [{ folder: start, inherited: await rulesAbove(root, start) }];
  for (const { folder, inherited } of queue) {
    // A folder may be unreadable, or gone by now.
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    const ignoreFiles = entries.filter((entry) => IGNORE_FILES.includes(entry.name) && entry.isFile());
    const rules = ignoreFiles.length > 0 ? [await rulesIn(root, folder), ...inherited] : inherited;
    for (const [index, entry] of entries.entries()) {
      if (index % NAMES_PER_SLICE === NAMES_PER_SLICE - 1) await setImmediate();
      if (ALWAYS_SKIPPED.has(entry.name)) continue;
      const path = folder + entry.name;
      if (entry.isFile() && !isIgnored(rules, path)) yield path;
      if (entry.isDirectory() && !isIgnored(rules, `${path}/`)) queue.push({ folder: `${path}/`, inherited: rules });
    }
  }
}

/** The nearest folder with an opinion decides. */
function isIgnored(rules: readonly Rules[], path: string): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

async function rulesAbove(root: string, start: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (let folder = ''; folder !== start; folder = start.slice(0, start.indexOf('/', folder.length) + 1)) {
    rules.unshift(await rulesIn(root, folder));
  }
  return rules.filter((candidate) => !isIgnored([candidate], start));
}

async function rulesIn(root: string, folder: string): Promise<Rules> {
  const patterns = ignore({ allowRelativePaths: true, ignoreCase: process.platform !== 'linux' });
  for (const name of IGNORE_FILES) {
    const path = join(root, folder, name);
    const stats = await lstat(path).catch(() => undefined);
    if (stats?.isFile() && stats.size <= MAX_IGNORE_FILE_BYTES)
      patterns.add(await readFile(path, 'utf8').catch(() => ''));
  }
  return { folder, patterns };
}
