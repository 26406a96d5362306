import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { connectionOf } from '../shared/connection.ts';
import { confirm } from '../shared/notify.ts';
import { registerTree } from '../shared/tree.ts';
import { contactNode, type ContactNode } from './node.ts';

export function registerContacts(context: FeatureContext): void {
  const { client, clock } = context;
  const { contacts } = client.api;

  registerTree(context, 'wechat.contacts', ['contacts', 'state'], async () => {
    // An empty view shows its welcome text, which has the button to log in.
    if (['logged-out', 'expired'].includes(connectionOf(client).state)) return [];
    return (await contacts.list()).map((contact) => contactNode(contact, clock.now()));
  });

  context.command('wechat.contact.admit', ({ contact }: ContactNode) => contacts.setRole(contact.id, 'guest'));
  context.command('wechat.contact.block', ({ contact }: ContactNode) => contacts.setRole(contact.id, 'blocked'));
  context.command('wechat.contact.makeAdmin', async ({ contact }: ContactNode) => {
    const isSure = await confirm(
      vscode.l10n.t('Make {0} an admin?', contact.name),
      vscode.l10n.t('An admin can read and change your open projects, and approve commands on this computer.'),
      vscode.l10n.t('Make Admin'),
    );
    if (isSure) await contacts.setRole(contact.id, 'admin');
  });
}
