import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';

export interface ReadOnlyDocuments {
  /** The name is the tab's title, and its extension picks the language. */
  uri(name: string, key: string): vscode.Uri;
  /** Reads the open ones again. */
  refresh(): void;
}

export function registerDocuments(
  context: FeatureContext,
  scheme: string,
  read: (key: string) => string | Promise<string>,
): ReadOnlyDocuments {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    provideTextDocumentContent: ({ query }) => read(query),
  };
  context.own(changed, vscode.workspace.registerTextDocumentContentProvider(scheme, provider));
  return {
    uri: (name, key) => vscode.Uri.from({ scheme, path: `/${asFileName(name)}`, query: key }),
    refresh: () => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === scheme) changed.fire(uri);
    },
  };
}

export function asFileName(text: string): string {
  return text.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_');
}
