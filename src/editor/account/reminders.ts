import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { connectionOf } from '../shared/connection.ts';
import { notify } from '../shared/notify.ts';

const INVITED = 'invitedToLogIn';

/** Once in the life of an installation. */
export function inviteToLogIn({ client, extension: { globalState } }: FeatureContext): Disposable {
  return client.onChange(['state'], () => {
    if (!client.state || globalState.get(INVITED)) return;
    void globalState.update(INVITED, true);
    if (client.state.account.loggedIn) return;
    notify(
      'info',
      vscode.l10n.t('WeChat Bridge is installed. Log in to keep working on your projects from your phone.'),
      {
        title: vscode.l10n.t('Log In'),
        command: 'wechat.logIn',
      },
    );
  });
}

export function warnOfDeadLogin({ client }: FeatureContext): Disposable {
  let wasDead = false;
  return client.onChange(['state'], () => {
    const isDead = connectionOf(client).state === 'expired';
    if (isDead && !wasDead) {
      notify('error', vscode.l10n.t('Your WeChat login has ended, so no messages arrive.'), {
        title: vscode.l10n.t('Scan Again'),
        command: 'wechat.logIn',
      });
    }
    wasDead = isDead;
  });
}
