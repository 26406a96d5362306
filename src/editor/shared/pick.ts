import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { isAdmitted } from '../../bridge/access.ts';
import type { BridgeClient } from '../client.ts';
import { withoutIcons } from './literal.ts';
import { contactName, roleName } from './names.ts';
import { notify } from './notify.ts';

export interface Choice<T> {
  label: string;
  description?: string;
  detail?: string;
  current?: boolean;
  value: T;
}

/** A quick pick whose labels stay text. */
export async function pick<T>(title: string, choices: Choice<T>[]): Promise<T | undefined> {
  const items = choices.map(({ label, description = '', detail = '', current, value }) => ({
    label: withoutIcons(label),
    description: `${withoutIcons(description)}${current ? ' ★' : ''}`,
    detail: withoutIcons(detail),
    value,
  }));
  return (await vscode.window.showQuickPick(items, { title, matchOnDescription: true, ignoreFocusOut: true }))?.value;
}

/** Asks only when several contacts are admitted. */
export async function pickContact(client: BridgeClient): Promise<ContactView | undefined> {
  const admitted = (await client.api.contacts.list()).filter(({ role }) => isAdmitted(role));
  if (admitted.length === 0) {
    notify('info', vscode.l10n.t('There is no chat yet. Log in, then send the bot a message from WeChat.'));
  }
  if (admitted.length <= 1) return admitted[0];
  return pick(
    vscode.l10n.t('For which contact?'),
    admitted.map((contact) => ({ label: contactName(contact), description: roleName(contact.role), value: contact })),
  );
}
