import * as vscode from 'vscode';
import type { ProjectView, SessionView } from '../../app/api.ts';
import { DAILY } from '../../bridge/projects.ts';
import { shortTime } from '../../text/local-time.ts';
import { projectName } from '../shared/names.ts';
import type { TreeNode } from '../shared/tree.ts';
import { modeName } from './project-mode.ts';

export interface ProjectNode extends TreeNode {
  project: ProjectView;
}

/** What the commands on a session need. */
export interface SessionTarget {
  session: SessionView;
}

type Children = () => Promise<TreeNode[]>;

export function sessionTitle({ title }: SessionView): string {
  return title || vscode.l10n.t('New session');
}

export function projectNode(
  project: ProjectView,
  { isCurrent, isAmongFew }: { isCurrent: boolean; isAmongFew: boolean },
  children: Children,
): ProjectNode {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const description = [
    isCurrent && vscode.l10n.t('current'),
    !project.open && vscode.l10n.t('closed'),
    project.mode !== 'ask' && modeName(project.mode),
  ];
  const unfolded = project.open && (isCurrent || isAmongFew) ? Expanded : Collapsed;
  return {
    project,
    children,
    item: {
      // A leaf that gains children stays folded unless its id changes.
      id: `${project.sessionCount === 0 ? 'empty' : 'project'}:${project.id}`,
      label: projectName(project.name),
      description: description.filter(Boolean).join(' · '),
      tooltip: project.id === DAILY ? vscode.l10n.t('Everything that is not about a project') : project.id,
      iconPath: new vscode.ThemeIcon(project.id === DAILY ? 'home' : 'root-folder'),
      collapsibleState: project.sessionCount === 0 ? None : unfolded,
      contextValue: 'project',
    },
  };
}

/** `contactName` is left out for the owner's own sessions. */
export function sessionNode(
  session: SessionView,
  contactName: string | undefined,
  now: number,
): TreeNode & SessionTarget {
  const description = [session.current && vscode.l10n.t('current'), contactName, shortTime(session.usedAt, now)];
  const standing = session.current ? 'current' : 'other';
  const restingIcon = session.current ? 'circle-filled' : 'comment';
  return {
    session,
    item: {
      id: `session:${session.id}`,
      label: sessionTitle(session),
      description: description.filter(Boolean).join(' · '),
      tooltip: sessionTitle(session),
      iconPath: new vscode.ThemeIcon(session.busy ? 'loading~spin' : restingIcon),
      contextValue: `session:${session.archived ? 'archived' : standing}`,
      command: { command: 'wechat.session.open', title: '', arguments: [{ session }] },
    },
  };
}

export function archiveNode(projectId: string, children: Children): TreeNode {
  return {
    children,
    item: {
      id: `archive:${projectId}`,
      label: vscode.l10n.t('Archived'),
      iconPath: new vscode.ThemeIcon('archive'),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
    },
  };
}

export function setUpModelNode(): TreeNode {
  return {
    item: {
      label: vscode.l10n.t('Set up a model to get answers…'),
      iconPath: new vscode.ThemeIcon('warning'),
      command: { command: 'wechat.setUpModel', title: '' },
    },
  };
}

export function trustNode(): TreeNode {
  return {
    item: {
      label: vscode.l10n.t('Trust this folder to work on it…'),
      tooltip: vscode.l10n.t('A folder in Restricted Mode is not offered as a project.'),
      iconPath: new vscode.ThemeIcon('workspace-untrusted'),
      command: { command: 'workbench.trust.manage', title: '' },
    },
  };
}
