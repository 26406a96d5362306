import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { confirm, withProgress } from '../shared/notify.ts';
import { registerLoginPage } from './login-page.ts';
import { inviteToLogIn, warnOfDeadLogin } from './reminders.ts';

export function registerAccount(context: FeatureContext): void {
  const { api } = context.client;
  const page = registerLoginPage(context);
  context.own(inviteToLogIn(context), warnOfDeadLogin(context));

  context.command('wechat.logIn', async () => {
    // An owner code that is still open is shown again instead.
    if ((await api.state()).account.ownerCode === undefined) await api.account.logIn();
    page.show();
  });

  context.command('wechat.useToken', async () => {
    const token = await vscode.window.showInputBox({
      title: vscode.l10n.t('Use Existing Token'),
      prompt: vscode.l10n.t(
        'Paste the bot token. Stop any other program that uses it, or the two will split your messages.',
      ),
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : vscode.l10n.t('Paste the token.')),
    });
    if (token === undefined) return;
    await withProgress(vscode.l10n.t('Checking the token…'), () => api.account.useToken(token.trim()));
    page.show();
  });

  context.command('wechat.logOut', async () => {
    const isSure = await confirm(
      vscode.l10n.t('Log out of WeChat?'),
      vscode.l10n.t('No messages arrive until you scan a QR code again. Your sessions are kept.'),
      vscode.l10n.t('Log Out'),
    );
    if (isSure) await api.account.logOut();
  });
}
