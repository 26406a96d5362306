import * as vscode from 'vscode';
import type { TreeNode } from './tree.ts';

/** Every redraw reads what is shown, so its cost must not grow with the length of a list. */
const PAGE_ROWS = 50;

/** How much of each long list a tree shows. */
export class Pages {
  readonly #showMoreCommand: string;
  readonly #limits = new Map<string, number>();

  /** The command gets a list's id, and is to call `showMore` with it. */
  constructor(showMoreCommand: string) {
    this.#showMoreCommand = showMoreCommand;
  }

  showMore(listId: string): void {
    this.#limits.set(listId, this.#limitOf(listId) + PAGE_ROWS);
  }

  /** Ends in a "Show more…" row while the list goes on. */
  async rows(listId: string, read: (limit: number) => Promise<TreeNode[]>): Promise<TreeNode[]> {
    const limit = this.#limitOf(listId);
    const nodes = await read(limit + 1);
    if (nodes.length <= limit) return nodes;
    const item = {
      id: `more:${listId}`,
      label: vscode.l10n.t('Show more…'),
      iconPath: new vscode.ThemeIcon('ellipsis'),
      command: { command: this.#showMoreCommand, title: '', arguments: [listId] },
    };
    return [...nodes.slice(0, limit), { item }];
  }

  #limitOf(listId: string): number {
    return this.#limits.get(listId) ?? PAGE_ROWS;
  }
}
