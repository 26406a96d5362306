import { resolve } from 'node:path';
import type { Diff } from '@agentclientprotocol/sdk';
import type { ChangeLog, EditingTurn } from '../../tools/changes/change-log.ts';
import { digest, readEditable } from '../../tools/files/bytes.ts';
import { diffsOf, writtenPaths, type Step } from './step.ts';

/** Null stands for no file. */
type Content = Buffer | null;

/** Puts the edits of one step into the change log, for the summary, /diff and /undo. */
export class StepEdits {
  readonly #changes: ChangeLog;
  readonly #turn: EditingTurn;
  readonly #logged = new Set<string>();
  /** For an edit that is not asked for, the file as it was when the agent first named it. */
  readonly #firstSeen = new Map<string, Promise<Content | undefined>>();

  constructor(changes: ChangeLog, turn: EditingTurn) {
    this.#changes = changes;
    this.#turn = turn;
  }

  announced(step: Step): void {
    for (const path of this.#pathsOf(step).filter((each) => !this.#firstSeen.has(each))) {
      this.#firstSeen.set(
        path,
        readEditable(path).catch(() => undefined),
      );
    }
  }

  async allowed(step: Step): Promise<void> {
    for (const path of this.#pathsOf(step)) {
      await this.#changes.beforeWrite(this.#turn, path);
      this.#logged.add(path);
    }
  }

  async finished(step: Step): Promise<void> {
    for (const path of this.#pathsOf(step)) {
      if (!this.#logged.has(path)) {
        if (step.status !== 'completed') continue;
        const earlier = await this.#earlierContent(step, path);
        if (earlier === undefined) continue;
        await this.#changes.beforeWrite(this.#turn, path, earlier);
      }
      await this.#changes.afterWrite(this.#turn, path);
    }
  }

  async #earlierContent(step: Step, path: string): Promise<Content | undefined> {
    const [seen, now] = await Promise.all([this.#firstSeen.get(path), readEditable(path)]);
    const diffs = diffsOf(step).filter((diff) => resolve(this.#turn.folder, diff.path) === path);
    // A look that came too late shows the new content, or the file while it was emptied for writing.
    const inTime = seen !== undefined && seen?.length !== 0 && digest(seen) !== digest(now);
    return inTime ? seen : now === null ? undefined : reverted(now, diffs);
  }

  #pathsOf(step: Step): string[] {
    return [...new Set(writtenPaths(step).map((path) => resolve(this.#turn.folder, path)))];
  }
}

/** A diff holds the whole file or only a piece. Undefined unless there is exactly one way back. */
export function reverted(now: Buffer, diffs: Diff[]): Content | undefined {
  let text = now.toString();
  if (diffs.length === 0 || !Buffer.from(text).equals(now)) return undefined;
  for (const { oldText, newText } of diffs.toReversed()) {
    if (typeof oldText !== 'string') return text === newText ? null : undefined;
    const at = text.indexOf(newText);
    if (at === -1 || at !== text.lastIndexOf(newText)) return undefined;
    text = text.slice(0, at) + oldText + text.slice(at + newText.length);
  }
  return Buffer.from(text);
}
