import type { Workspace } from '../workspace.ts';

export interface ErrorCounts {
  before: number;
  after: number;
}

/** A project's errors before and after one turn's edits. */
export class ErrorTally {
  readonly turnId: string;
  readonly #folder: string;
  readonly #workspace: Workspace;
  readonly #paths: string[] = [];
  #before: number | undefined;

  constructor(turnId: string, folder: string, workspace: Workspace) {
    this.turnId = turnId;
    this.#folder = folder;
    this.#workspace = workspace;
  }

  async beforeWrite(path: string): Promise<void> {
    if (this.#paths.includes(path)) return;
    // Language servers may check only open files. Errors that show up on opening one were there before the turn.
    const shown = this.#before === undefined ? undefined : await this.#count(this.#paths);
    this.#paths.push(path);
    const withFile = await this.#count(this.#paths);
    if (this.#before === undefined) this.#before = withFile;
    else if (shown !== undefined && withFile !== undefined) this.#before += Math.max(0, withFile - shown);
  }

  async counts(): Promise<ErrorCounts | undefined> {
    if (this.#before === undefined) return undefined;
    const after = await this.#count(this.#paths);
    return after === undefined ? undefined : { before: this.#before, after };
  }

  /** A window that has closed knows no count. */
  #count(paths: string[]): Promise<number | undefined> {
    return this.#workspace.errorCount(this.#folder, [...paths]).catch(() => undefined);
  }
}
