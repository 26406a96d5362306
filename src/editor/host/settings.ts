import * as vscode from 'vscode';
import type { ProxySettings } from '../../net/proxy.ts';
import { Settings } from '../../settings/settings.ts';

const SECTION = 'wechat';

export function editorSettings(subscriptions: vscode.Disposable[]): Settings {
  const section = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration(SECTION);
  const settings = new Settings({
    read: (key) => section().get(key),
    write: async (key, value) => section().update(key, value, vscode.ConfigurationTarget.Global),
  });
  subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SECTION)) settings.reload();
    }),
  );
  return settings;
}

/** The user's own values only: a workspace must not choose where tokens and keys travel. */
export function proxySettings(): ProxySettings {
  const http = vscode.workspace.getConfiguration('http');
  return {
    proxy: http.inspect<string>('proxy')?.globalValue,
    noProxy: http.inspect<string[]>('noProxy')?.globalValue,
    proxyStrictSSL: http.inspect<boolean>('proxyStrictSSL')?.globalValue,
  };
}
