import * as vscode from 'vscode';
import { MINUTE_MS } from '../../base/clock.ts';
import type { FeatureContext } from '../feature.ts';

/** A project is profiled anew at most this often, however busy the user is in it. */
const GATHER_MS = MINUTE_MS;

/** Tells routing which projects have changed: their files, their open editors, their branch or their commits. */
export function registerActivity(context: FeatureContext): void {
  const { client, clock, log } = context;
  const changed = new Set<string>();
  let timer: Disposable | undefined;

  function note(...uris: (vscode.Uri | undefined)[]): void {
    for (const folder of uris.flatMap((uri) => (uri && vscode.workspace.getWorkspaceFolder(uri)) ?? [])) {
      changed.add(folder.uri.fsPath);
      timer ??= clock.after(GATHER_MS, () => {
        timer = undefined;
        client.api.projects.touch([...changed]).catch(() => log.debug('Routing missed a change of files.'));
        changed.clear();
      });
    }
  }

  const gitHead = vscode.workspace.createFileSystemWatcher('**/.git/logs/HEAD');
  context.own(
    gitHead,
    gitHead.onDidChange(note),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => note(uri)),
    vscode.workspace.onDidCreateFiles(({ files }) => note(files[0])),
    vscode.workspace.onDidDeleteFiles(({ files }) => note(files[0])),
    vscode.workspace.onDidRenameFiles(({ files }) => note(files[0]?.newUri)),
    vscode.window.onDidChangeActiveTextEditor((editor) => note(editor?.document.uri)),
    { dispose: () => timer?.[Symbol.dispose]() },
  );
}
