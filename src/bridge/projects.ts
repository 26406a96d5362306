import { basename, dirname, sep } from 'node:path';
import { Emitter } from '../base/emitter.ts';
import type { Mode } from '../tools/tool.ts';
import type { Workspace } from '../tools/workspace.ts';
import type { Core } from './core.ts';

/** The project for everything else. Every other project's id is its folder's path. */
export const DAILY = 'daily';

export interface OpenProject {
  id: string;
  name: string;
  /** The window that has the folder open. */
  workspace: Workspace;
}

/** The folders that are open in any window, and the mode of each. */
export class Projects {
  readonly #core: Core;
  readonly #changed = new Emitter();
  readonly onChange = this.#changed.on;
  #open: OpenProject[] = [];

  constructor(core: Core) {
    this.#core = core;
  }

  get open(): readonly OpenProject[] {
    return this.#open;
  }

  setOpen(folders: OpenProject[]): void {
    const distinct = [...new Map(folders.map((folder) => [folder.id, folder])).values()];
    this.#open = distinct
      .map((folder) => ({ ...folder, name: distinctName(folder, distinct) }))
      .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
    this.#core.desk.changed('sessions', 'contacts', 'state');
    this.#changed.emit();
  }

  find(id: string): OpenProject | undefined {
    return this.#open.find((project) => project.id === id);
  }

  isAvailable(id: string): boolean {
    return id === DAILY || this.find(id) !== undefined;
  }

  nameOf(id: string, dailyName: string): string {
    return id === DAILY ? dailyName : (this.find(id)?.name ?? basename(id));
  }

  modeOf(id: string): Mode {
    return this.#row(id)?.mode ?? 'ask';
  }

  /** From the chat. Returns false for a full-auto that the desk has not unlocked. */
  chooseMode(id: string, mode: Mode): boolean {
    const unlocked = this.#row(id)?.fullAutoUnlocked === 1;
    if (mode === 'full-auto' && !unlocked) return false;
    this.#save(id, mode, unlocked);
    return true;
  }

  setModeAtDesk(id: string, mode: Mode): void {
    this.#save(id, mode, mode === 'full-auto');
  }

  #row(id: string): { mode: Mode; fullAutoUnlocked: 0 | 1 } | undefined {
    return this.#core.store.get('SELECT mode, fullAutoUnlocked FROM projects WHERE id = ?', id);
  }

  #save(id: string, mode: Mode, unlocked: boolean): void {
    this.#core.store.run('INSERT OR REPLACE INTO projects VALUES (?, ?, ?)', id, mode, Number(unlocked));
    this.#core.desk.changed('sessions');
  }
}

/** Namesakes get as many of their parent folders as it takes to tell them apart: `app (work)`, `app (home)`. */
function distinctName(folder: OpenProject, all: OpenProject[]): string {
  const namesakes = all.filter((other) => other !== folder && other.name.toLowerCase() === folder.name.toLowerCase());
  if (namesakes.length === 0) return folder.name;
  const parents = ({ id }: OpenProject, depth: number): string => dirname(id).split(sep).slice(-depth).join('/');
  for (let depth = 1; depth < folder.id.split(sep).length; depth++) {
    const hint = parents(folder, depth);
    if (namesakes.every((other) => parents(other, depth) !== hint)) return `${folder.name} (${hint})`;
  }
  return `${folder.name} (${folder.id})`;
}
