import * as vscode from 'vscode';
import type { AccountApi } from '../../app/account.ts';
import type { FeatureContext } from '../feature.ts';
import { Page } from '../webview/page.ts';
import type { LoginContract } from './login-contract.ts';
import { loginView } from './login-view.ts';

/** The page of a login. Closing it ends the login, so that no code stays valid unseen. */
export function registerLoginPage(context: FeatureContext): Page<LoginContract> {
  const { client } = context;
  const { account } = client.api;
  const page: Page<LoginContract> = new Page(context, {
    name: 'login',
    title: vscode.l10n.t('WeChat Login'),
    state: async () => loginView(await client.api.state()),
    requests: {
      submitPin: (pin) => account.submitPin(pin),
      scanAgain: () => account.logIn(),
      setUpModel: () => context.runCommand('wechat.setUpModel', []),
      close: async () => page.dispose(),
    },
    onClose: () => void context.attempt(() => account.cancelLogin()),
  });

  let askedAbout: string | undefined;
  const follow = (): void => {
    page.update();
    const newcomer = page.isOpen ? client.state?.account.newcomer : undefined;
    if (newcomer !== undefined && newcomer !== askedAbout)
      void context.attempt(() => settleNewcomer(account, newcomer));
    askedAbout = newcomer;
  };
  context.own(page, client.onChange(['state'], follow));
  return page;
}

async function settleNewcomer(account: AccountApi, userId: string): Promise<void> {
  const detail = vscode.l10n.t(
    "The account {0} is not the current owner. As the new owner it can work in your projects, and gets none of the old owner's sessions or memory. As a guest it can only chat.",
    userId,
  );
  const chosen = await vscode.window.showWarningMessage(
    vscode.l10n.t('A different WeChat account scanned the code'),
    { modal: true, detail },
    { title: vscode.l10n.t('Admit as Guest'), choice: 'guest' as const },
    { title: vscode.l10n.t('Make It the Owner'), choice: 'owner' as const },
  );
  await account.settleNewcomer(chosen?.choice ?? 'discard');
}
