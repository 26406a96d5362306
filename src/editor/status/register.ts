import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { connectionOf } from '../shared/connection.ts';
import { statusLook } from './look.ts';

/** The status bar item, the context keys that menus and welcome texts depend on, and the switch. */
export function registerStatus(context: FeatureContext): void {
  const { client, clock, settings } = context;
  const item = vscode.window.createStatusBarItem('wechat.status', vscode.StatusBarAlignment.Right);
  item.name = 'WeChat Bridge';
  let stayEnd: Disposable | undefined;

  const draw = (): void => {
    const connection = connectionOf(client);
    const now = clock.now();
    const { needsAttention, ...look } = statusLook(connection, client.state, now);
    Object.assign(item, look);
    item.backgroundColor = needsAttention ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.show();
    void vscode.commands.executeCommand('setContext', 'wechat.connection', connection.state);

    // A stay ends without an event from the bridge.
    stayEnd?.[Symbol.dispose]();
    const stayLeftMs = (client.state?.owner?.stayUntil ?? 0) - now;
    stayEnd = stayLeftMs > 0 ? clock.after(stayLeftMs, () => client.reload()) : undefined;
  };

  draw();
  context.own(item, client.onChange(['state'], draw), { dispose: () => stayEnd?.[Symbol.dispose]() });
  context.command('wechat.showLogs', () => context.log.show());
  context.command('wechat.pause', () => settings.set('enabled', false));
  context.command('wechat.resume', () => settings.set('enabled', true));
}
