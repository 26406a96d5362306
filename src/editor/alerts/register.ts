import * as vscode from 'vscode';
import type { Alert } from '../../bridge/events.ts';
import type { StoreFault } from '../../store/store.ts';
import type { FeatureContext } from '../feature.ts';
import { notify, showLogsAction } from '../shared/notify.ts';
import { reportBadSettings } from './bad-settings.ts';

export function registerAlerts(context: FeatureContext): void {
  context.own(context.client.onAlert(showAlert), reportBadSettings(context));
}

function showAlert(alert: Alert): void {
  switch (alert.kind) {
    case 'store':
      return notify('error', explainStoreFault(alert.fault, alert.path), showLogsAction());
    case 'unconfirmed-sends':
      return notify(
        'warning',
        vscode.l10n.t(
          'WeChat did not confirm the last {0} replies, so they may not have arrived. Send the bot a message from your phone, and log in again if it stays silent.',
          alert.count,
        ),
        showLogsAction(),
      );
    case 'stranger':
      return notify(
        'info',
        vscode.l10n.t('{0} wrote to your WeChat bot. No model sees their messages unless you admit them.', alert.name),
        { title: vscode.l10n.t('Show Contacts'), command: 'wechat.contacts.focus' },
      );
  }
}

function explainStoreFault(fault: StoreFault, path: string): string {
  switch (fault) {
    case 'disk-full':
      return vscode.l10n.t(
        'WeChat Bridge cannot save messages because the disk is full. Free some space for {0}.',
        path,
      );
    case 'unwritable':
      return vscode.l10n.t('WeChat Bridge cannot write to {0}. Check its permissions, then reload the window.', path);
    case 'torn-journal':
      return vscode.l10n.t(
        'The last change that WeChat Bridge saved was cut off, probably by a crash. Everything before it is safe, and a copy is kept at {0}.',
        path,
      );
    case 'damaged':
      return vscode.l10n.t(
        'A data file of WeChat Bridge is damaged, so recent sessions may be missing. Nothing was overwritten: the file is kept at {0}.',
        path,
      );
    case 'newer-format':
      return vscode.l10n.t(
        'A newer version of WeChat Bridge wrote the data at {0}. Update the extension to use it; nothing was changed.',
        path,
      );
  }
}
