// Runs in a worker because listing one folder of 100,000 files takes more than 50 ms at a stretch, and
// starting git holds up the thread that starts it.
import { on } from 'node:events';
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parentPort } from 'node:worker_threads';
import { describeError } from '../base/errors.ts';
import { decodeText } from '../tools/files/encoding.ts';
import { walkFiles } from '../tools/files/walk.ts';
import { type History, readHistory } from './history.ts';

const INTRO_FILE = /^(?:agents\.md|readme(?:[._-](?:zh|cn|en)[\w-]{0,5})?(?:\.(?:md|markdown|rst|txt))?)$/i;
const INTRO_CHARS = 2000;
/** Past this many, more names add noise and memory but no knowledge. */
const MAX_PATHS = 20_000;

export interface FolderFacts {
  /** The start of each README, then of AGENTS.md. */
  intros: string[];
  /** Shallow ones first. */
  paths: string[];
  /** Or why there is none. */
  history: History | string;
}

/** Links are not followed: what they point at may not be the project's to share. */
async function readIntros(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => INTRO_FILE.test(entry.name) && entry.isFile()).map(({ name }) => name);
  names.sort((a, b) => b.localeCompare(a, 'en'));
  return Promise.all(names.map((name) => readStart(join(folder, name))));
}

async function readStart(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: 4 * INTRO_CHARS - 1 }));
  return decodeText(bytes).text.replace(/\r\n?/g, '\n').slice(0, INTRO_CHARS);
}

async function listPaths(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const path of walkFiles(folder)) if (paths.push(path) === MAX_PATHS) break;
  return paths;
}

if (parentPort) {
  for await (const [root] of on(parentPort, 'message') as AsyncIterable<[string]>) {
    const [intros, paths, history] = await Promise.all([
      readIntros(root),
      listPaths(root),
      readHistory(root).catch(describeError),
    ]);
    parentPort.postMessage({ intros, paths, history } satisfies FolderFacts);
  }
}
