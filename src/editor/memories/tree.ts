import * as vscode from 'vscode';
import type { MemoryView, ScopeView } from '../../features/memory/api.ts';
import type { FeatureContext } from '../feature.ts';
import { Pages } from '../shared/pages.ts';
import type { TreeNode } from '../shared/tree.ts';
import { details, glance, scopeTitle } from './wording.ts';

const SCOPE_ICONS = { speaker: 'person', chat: 'comment-discussion', project: 'folder' };
/** Between these strengths the icon empties. */
const STRENGTH = { firm: 0.7, weak: 0.4 };

export interface ScopeNode extends TreeNode {
  scope: ScopeView;
}

export interface MemoryNode extends TreeNode {
  memory: MemoryView;
}

/** Scopes, each with its profile, its memories and its archive. */
export class MemoriesTree {
  readonly pages = new Pages('wechat.memory.showMore');
  readonly #context: FeatureContext;

  constructor(context: FeatureContext) {
    this.#context = context;
  }

  async roots(): Promise<ScopeNode[]> {
    const { api } = this.#context.client;
    const [scopes, contacts] = await Promise.all([api.memory.scopes(), api.contacts.list()]);
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    return scopes
      .filter(({ active, archived }) => active + archived > 0)
      .map((scope) => {
        const { label, description } = scopeTitle(scope, contacts);
        const isOwners = scope.contactId === this.#context.client.state?.owner?.id;
        return {
          scope,
          children: () => this.#inScope(scope),
          item: {
            id: `scope:${scope.id}`,
            label,
            description: [description, String(scope.active)].filter(Boolean).join(' · '),
            iconPath: new vscode.ThemeIcon(SCOPE_ICONS[scope.kind]),
            contextValue: `memoryScope:${scope.kind}`,
            collapsibleState: isOwners ? Expanded : Collapsed,
          },
        };
      });
  }

  async #inScope({ id, profile, archived }: ScopeView): Promise<TreeNode[]> {
    const profileItem = {
      label: vscode.l10n.t('Profile'),
      description: profile,
      tooltip: profile,
      iconPath: new vscode.ThemeIcon('account'),
    };
    const archive = {
      children: () => this.#page(id, true),
      item: {
        id: `archive:${id}`,
        label: vscode.l10n.t('Archived'),
        description: String(archived),
        iconPath: new vscode.ThemeIcon('archive'),
        collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      },
    };
    return [
      ...(profile ? [{ item: profileItem }] : []),
      ...(await this.#page(id, false)),
      ...(archived ? [archive] : []),
    ];
  }

  #page(scopeId: number, archived: boolean): Promise<TreeNode[]> {
    const { client, clock } = this.#context;
    return this.pages.rows(`${archived ? 'archived' : 'active'}:${scopeId}`, async (limit) => {
      const memories = await client.api.memory.list({ scopeId, archived, limit });
      return memories.map((memory) => memoryNode(memory, clock.now()));
    });
  }
}

function memoryNode(memory: MemoryView, now: number): MemoryNode {
  const standing = memory.pinned ? 'pinned' : 'unpinned';
  return {
    memory,
    item: {
      id: `memory:${memory.id}`,
      label: memory.text,
      description: glance(memory, now),
      tooltip: details(memory, now),
      iconPath: iconOf(memory),
      contextValue: `memory:${memory.archivedAt === null ? standing : 'archived'}`,
    },
  };
}

/** A narrow sidebar cuts the description off, so the icon tells the strength too. */
function iconOf({ archivedAt, pinned, fadesAt, strength }: MemoryView): vscode.ThemeIcon {
  if (archivedAt !== null) return new vscode.ThemeIcon('history');
  if (pinned) return new vscode.ThemeIcon('pinned');
  if (fadesAt === undefined) return new vscode.ThemeIcon('star-full');
  if (strength < STRENGTH.weak) return new vscode.ThemeIcon('circle-outline');
  return new vscode.ThemeIcon(
    'circle-filled',
    new vscode.ThemeColor(strength < STRENGTH.firm ? 'charts.yellow' : 'charts.green'),
  );
}
