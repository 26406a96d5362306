import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';

export interface ReadOnlyDocuments {
  /** The name is the tab's title, and its extension picks the language. */
  uri(name: string, key: string): vscode.Uri;
  /** Reads the open ones again, each when it is on screen. */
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
  // VS Code keeps a document for minutes after its tab has closed.
  const stale = new WeakSet<vscode.TextDocument>();
  const refreshVisible = (): void => {
    for (const { document } of vscode.window.visibleTextEditors) if (stale.delete(document)) changed.fire(document.uri);
  };
  context.own(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, provider),
    vscode.window.onDidChangeVisibleTextEditors(refreshVisible),
  );
  return {
    uri: (name, key) => vscode.Uri.from({ scheme, path: `/${asFileName(name)}`, query: key }),
    refresh: () => {
      for (const document of vscode.workspace.textDocuments) if (document.uri.scheme === scheme) stale.add(document);
      refreshVisible();
    },
  };
}

export function asFileName(text: string): string {
  return text.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_');
}
