import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { isAdmin, type Role } from '../../bridge/access.ts';
import { shortTime } from '../../text/local-time.ts';
import { contactName, projectName, roleName } from '../shared/names.ts';
import type { TreeNode } from '../shared/tree.ts';

export interface ContactNode extends TreeNode {
  contact: ContactView;
}

const ICON_OF_ROLE: Readonly<Record<Role, string>> = {
  owner: 'account',
  admin: 'shield',
  guest: 'person',
  stranger: 'question',
  blocked: 'circle-slash',
};

export function contactNode(contact: ContactView, now: number): ContactNode {
  const { role, busy, isGroup, stayUntil = 0, heldReplies, sendsLeft, heardAt } = contact;
  const stay = stayUntil > now && vscode.l10n.t('Staying until {0}', shortTime(stayUntil, now));
  const description = [
    roleName(role),
    isAdmin(role) && projectName(contact.projectName),
    stay,
    heldReplies > 0 && vscode.l10n.t('{0} held', heldReplies),
  ];
  const tooltip = [
    contact.name,
    roleName(role),
    isAdmin(role) && vscode.l10n.t('Project: {0}', projectName(contact.projectName)),
    stay,
    heardAt > 0 && vscode.l10n.t('Last message: {0}', shortTime(heardAt, now)),
    sendsLeft !== undefined && vscode.l10n.t('Replies left until their next message: {0}', sendsLeft),
    heldReplies > 0 && vscode.l10n.t('Replies held until the next message from WeChat: {0}', heldReplies),
  ];
  return {
    contact,
    item: {
      id: contact.id,
      label: contactName(contact),
      description: description.filter(Boolean).join(' · '),
      tooltip: tooltip.filter(Boolean).join('\n'),
      iconPath: new vscode.ThemeIcon(busy ? 'loading~spin' : ICON_OF_ROLE[role]),
      contextValue: `contact:${role}${isGroup ? ':group' : ''}`,
    },
  };
}
