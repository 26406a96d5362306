import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { DAY_MS } from '../../base/clock.ts';
import type { Role } from '../../bridge/access.ts';

/** The bridge leaves Daily's name empty, since it depends on the language. */
export function projectName(name: string): string {
  return name || vscode.l10n.t('Daily');
}

/** WeChat tells no nicknames, so the owner's name would be a long id. */
export function contactName({ name, role }: ContactView): string {
  return role === 'owner' ? vscode.l10n.t('You') : name;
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

/** The time of day, with the date unless it is today's. */
export function shortTime(at: number, now: number): string {
  const isToday = Math.abs(now - at) < DAY_MS && new Date(at).getDate() === new Date(now).getDate();
  return new Date(at).toLocaleString(vscode.env.language, {
    dateStyle: isToday ? undefined : 'medium',
    timeStyle: 'short',
  });
}
