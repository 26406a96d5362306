import * as vscode from 'vscode';
import type { Topic } from '../../bridge/events.ts';
import type { FeatureContext } from '../feature.ts';

/** Labels and tooltips are plain strings, never Markdown, so that chat text stays text. */
export interface TreeNode {
  item: vscode.TreeItem;
  children?(): Promise<TreeNode[]>;
}

/** Shows a view of nodes and redraws it when a topic changes. Returns a way to redraw it at other times. */
export function registerTree(
  context: FeatureContext,
  viewId: string,
  topics: Topic[],
  roots: () => Promise<TreeNode[]>,
): () => void {
  const changed = new vscode.EventEmitter<void>();
  const redraw = (): void => changed.fire();
  const provider: vscode.TreeDataProvider<TreeNode> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: (node) => node.item,
    getChildren: (node) => {
      if (!context.client.state) return [];
      return node ? node.children?.() : roots();
    },
  };
  context.own(
    changed,
    vscode.window.registerTreeDataProvider(viewId, provider),
    context.client.onChange(topics, redraw),
  );
  return redraw;
}
