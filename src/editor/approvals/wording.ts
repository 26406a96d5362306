import * as vscode from 'vscode';
import type { ApprovalChoice, OpenApproval } from '../../bridge/approvals/approval.ts';
import { projectName } from '../shared/names.ts';
import type { Action } from '../shared/notify.ts';

/** Ends in a colon; the subject follows. */
export function questionOf(approval: OpenApproval): string {
  return [cautionOf(approval), wishOf(approval)].filter(Boolean).join(' ');
}

export function answerActions(approvalId: string): Action[] {
  const choices: [ApprovalChoice, string][] = [
    ['once', vscode.l10n.t('Allow Once')],
    ['session', vscode.l10n.t('Allow for This Session')],
    ['deny', vscode.l10n.t('Deny')],
  ];
  return choices.map(([choice, title]) => ({ title, command: 'wechat.approval.answer', args: [approvalId, choice] }));
}

function wishOf(approval: OpenApproval): string {
  const project = projectName(approval.projectName);
  switch (approval.kind) {
    case 'command':
      return vscode.l10n.t('In {0}, the agent wants to run:', project);
    case 'task':
      return vscode.l10n.t('In {0}, the agent wants to run the task:', project);
    case 'read':
      return vscode.l10n.t('In {0}, the agent wants to read:', project);
    case 'write':
      return vscode.l10n.t('In {0}, the agent wants to change:', project);
    case 'send':
      return vscode.l10n.t('In {0}, the agent wants to send to the chat:', project);
    case 'fetch':
      return vscode.l10n.t('In {0}, the agent wants to fetch:', project);
    case 'external':
    case 'harmless':
    case 'own-chat':
      return vscode.l10n.t('In {0}, the agent wants to use the tool:', project);
  }
}

function cautionOf({ reason }: OpenApproval): string | undefined {
  switch (reason) {
    case 'outside-project':
      return vscode.l10n.t('This path is outside the project.');
    case 'secret-file':
      return vscode.l10n.t('This file may hold secrets.');
    case 'runs-code':
      return vscode.l10n.t('This file can make other programs run code.');
    case 'unknown-address':
      return vscode.l10n.t('Neither you nor a search gave this address.');
    case 'late-message':
      return vscode.l10n.t('The message arrived late, so it may be out of date.');
    case 'auto-routed':
      return vscode.l10n.t('The project was chosen automatically.');
    case 'interrupted':
      return vscode.l10n.t('A crash cut this step off, so it may already have run.');
    case 'command':
    case 'task':
    case 'external-tool':
      return undefined;
  }
}
