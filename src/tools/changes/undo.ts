import { readFile } from 'node:fs/promises';
import { digest, readEditable } from '../files/bytes.ts';
import { displayPath, resolvePath } from '../paths.ts';
import type { Workspace } from '../workspace.ts';
import type { FileRecord, History, TurnRecord } from './history.ts';

/** Files are named from the turn's folder. */
export type UndoOutcome =
  | { kind: 'nothing' }
  | { kind: 'undone'; files: string[] }
  /** These files stand in the way. Trying again after they are dealt with finishes the job. */
  | { kind: 'changed' | 'unsaved'; files: string[] };

type Obstacle = 'changed' | 'unsaved';

/** Checks every file before it touches any. */
export async function undoTurn(turn: TurnRecord, history: History, workspace: Workspace): Promise<UndoOutcome> {
  const names = (files: FileRecord[]): string[] => files.map(({ path }) => displayPath(turn.folder, path));
  const states = await Promise.all(turn.files.map((file) => stateOf(file, workspace)));
  for (const kind of ['unsaved', 'changed'] as const) {
    const files = turn.files.filter((_, index) => states[index] === kind);
    if (files.length > 0) return { kind, files: names(files) };
  }
  for (const file of turn.files.filter((_, index) => states[index] === 'ready')) {
    const copy = history.copyPath(file.before);
    const base64 = copy === undefined ? null : await readFile(copy, 'base64');
    const outcome = await workspace.replaceFile({ path: file.path, base64, expectedDigest: file.after });
    if (outcome !== 'replaced') return { kind: outcome, files: names([file]) };
  }
  return { kind: 'undone', files: names(turn.files) };
}

async function stateOf(file: FileRecord, workspace: Workspace): Promise<Obstacle | 'ready' | 'restored'> {
  if ((await resolvePath(file.path, file.path)) !== file.path) return 'changed';
  // What can no longer be read as an editable file has certainly changed.
  const current = await readEditable(file.path).then(digest, () => undefined);
  if (current === file.before) return 'restored';
  if ((await workspace.unsavedText(file.path)) !== undefined) return 'unsaved';
  return current === file.after && !file.mixed ? 'ready' : 'changed';
}
