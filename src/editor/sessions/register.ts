import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { registerTree } from '../shared/tree.ts';
import { registerSessionActions } from './actions.ts';
import { registerChanges } from './changes.ts';
import type { ProjectNode } from './nodes.ts';
import { setProjectMode } from './project-mode.ts';
import { SessionsTree } from './tree.ts';

export function registerSessions(context: FeatureContext): void {
  const tree = new SessionsTree(context);
  const redraw = registerTree(context, 'wechat.sessions', ['sessions', 'state'], () => tree.roots());
  context.own(vscode.workspace.onDidGrantWorkspaceTrust(redraw));
  context.command('wechat.sessions.showMore', (listId: string) => {
    tree.pages.showMore(listId);
    redraw();
  });
  context.command('wechat.setProjectMode', (node?: ProjectNode) => setProjectMode(context.client.api, node?.project));
  registerSessionActions(context);
  registerChanges(context);
}
