import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { formatPatch, OMIT_HEADERS, structuredPatch, type StructuredPatchHunk } from 'diff';
import { decodeText } from '../files/encoding.ts';
import { isSecretFile } from '../sensitive-files.ts';

/** Paths of the stored copies; undefined where there was no file. */
export interface DiffJob {
  name: string;
  before: string | undefined;
  after: string | undefined;
}

export interface FileDiff {
  added: number;
  removed: number;
  patch: string;
}

/** Finding the shortest diff is quadratic. Past this, a file is shown as replaced whole. */
const FILE_TIMEOUT_MS = 1000;

function diffFile({ name, before, after }: DiffJob): FileDiff {
  const [oldText, newText] = [textOf(before), textOf(after)];
  const oldFileName = before === undefined ? '/dev/null' : `a/${name}`;
  const newFileName = after === undefined ? '/dev/null' : `b/${name}`;
  const shortest =
    oldText && newText && structuredPatch('', '', oldText, newText, '', '', { context: 3, timeout: FILE_TIMEOUT_MS });
  const hunks = shortest ? shortest.hunks : [replacedWhole(oldText, newText)];
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  // The library would write a Chinese file name as octal escapes.
  const body = isSecretFile(name)
    ? '(secret file, not shown)\n'
    : formatPatch({ oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks }, OMIT_HEADERS);
  return { added: count('+'), removed: count('-'), patch: `--- ${oldFileName}\n+++ ${newFileName}\n${body}` };
}

function textOf(path: string | undefined): string {
  return path === undefined ? '' : decodeText(readFileSync(path)).text;
}

function replacedWhole(oldText: string, newText: string): StructuredPatchHunk {
  const marked = (sign: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : [];
  const [removed, added] = [marked('-', oldText), marked('+', newText)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) };
}

parentPort?.postMessage((workerData as DiffJob[]).map(diffFile));
