import * as vscode from 'vscode';
import type { ProxySettings } from '../../net/proxy.ts';
import { Settings } from '../../settings/settings.ts';

const SECTION = 'wechat';

export function editorSettings(subscriptions: vscode.Disposable[]): Settings {
  // A snapshot, which VS Code is slow to make.
  let section = vscode.workspace.getConfiguration(SECTION);
  const settings = new Settings({
    read: (key) => section.get(key),
    async write(key, value) {
      await section.update(key, value, vscode.ConfigurationTarget.Global);
      section = vscode.workspace.getConfiguration(SECTION);
    },
  });
  subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration(SECTION)) return;
      section = vscode.workspace.getConfiguration(SECTION);
      settings.reload();
    }),
  );
  return settings;
}

/** Every request asks for these, so they are read once for each change. */
export function editorProxy(subscriptions: vscode.Disposable[]): () => ProxySettings {
  let known: ProxySettings | undefined;
  subscriptions.push(vscode.workspace.onDidChangeConfiguration(() => (known = undefined)));
  return () => (known ??= proxySettings());
}

/** The user's own values only: a workspace must not choose where tokens and keys travel. */
function proxySettings(): ProxySettings {
  const http = vscode.workspace.getConfiguration('http');
  return {
    proxy: http.inspect<string>('proxy')?.globalValue,
    noProxy: http.inspect<string[]>('noProxy')?.globalValue,
    proxyStrictSSL: http.inspect<boolean>('proxyStrictSSL')?.globalValue,
  };
}
