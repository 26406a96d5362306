import * as vscode from 'vscode';
import { withoutLinks } from './literal.ts';

/** A button on a notification. */
export interface Action {
  title: string;
  command: string;
  args?: unknown[];
}

/** Every notification goes through here, so that text from a chat, a file or a service never becomes a link. */
export function notify(severity: 'info' | 'warning' | 'error', message: string, ...actions: Action[]): void {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { info: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[severity];
  void show(withoutLinks(message), ...actions).then(
    (chosen) => chosen && vscode.commands.executeCommand(chosen.command, ...(chosen.args ?? [])),
  );
}

export function showLogsAction(): Action {
  return { title: vscode.l10n.t('Show Logs'), command: 'wechat.showLogs' };
}

export async function confirm(question: string, detail: string, button: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, button)) === button;
}

export async function withProgress<T>(title: string, work: () => Promise<T>): Promise<T> {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title: withoutLinks(title) }, work);
}
