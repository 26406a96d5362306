import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import type { Role } from '../../bridge/access.ts';
import { ownerName } from './channel-names.ts';

/** The bridge leaves Daily's name empty, since it depends on the language. */
export function projectName(name: string): string {
  return name || vscode.l10n.t('Daily');
}

export function contactName({ name, role, channel }: ContactView): string {
  return role === 'owner' ? ownerName(vscode.l10n.t('You'), channel) : name;
}

export function roleName(role: Role): string {
  return {
    owner: vscode.l10n.t('Owner'),
    admin: vscode.l10n.t('Admin'),
    guest: vscode.l10n.t('Guest'),
    stranger: vscode.l10n.t('Not admitted'),
    blocked: vscode.l10n.t('Blocked'),
  }[role];
}
