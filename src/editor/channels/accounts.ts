import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { roleName } from '../shared/names.ts';
import { confirm } from '../shared/notify.ts';
import { type Choice, pick } from '../shared/pick.ts';
import { statusText } from './catalog.ts';

/** Lists the iLink accounts, to add one or to log one out. */
export async function manageAccounts(context: FeatureContext): Promise<void> {
  const { channels } = context.client.api;
  const logOut = async (botId: string, name: string): Promise<void> => {
    const isSure = await confirm(
      vscode.l10n.t('Log {0} out?', name),
      vscode.l10n.t('The other accounts stay connected, and its sessions are kept.'),
      vscode.l10n.t('Log Out'),
    );
    if (isSure) await channels.removeAccount(botId);
  };
  const accounts = (await channels.accounts()).map(({ botId, userId = botId, role, status }) => ({
    label: userId,
    description: [role && roleName(role), statusText(status)].filter(Boolean).join(' · '),
    value: () => logOut(botId, userId),
  }));
  const add: Choice<() => Promise<void>> = {
    label: vscode.l10n.t('Add an account…'),
    value: () => context.runCommand('wechat.logIn', []),
  };
  const chosen = await pick(vscode.l10n.t('Choose an account to log it out'), [...accounts, add]);
  await chosen?.();
}
