import * as vscode from 'vscode';
import { pathWithin, resolvePath } from '../../tools/paths.ts';

/** The editor names a file as the user opened it; tools name it with links resolved. */
export function realPathOf({ fsPath }: vscode.Uri): Promise<string> {
  return resolvePath(fsPath, fsPath).catch(() => fsPath);
}

/** The name under which this window knows the file, which differs when its folder was opened through a link. */
export async function uriOf(path: string): Promise<vscode.Uri> {
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const name = pathWithin(await realPathOf(uri), path);
    if (name !== undefined) return vscode.Uri.joinPath(uri, name);
  }
  return vscode.Uri.file(path);
}

export async function documentsAt(path: string): Promise<vscode.TextDocument[]> {
  const documents = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file');
  const paths = await Promise.all(documents.map(({ uri }) => realPathOf(uri)));
  return documents.filter((_, index) => pathWithin(paths[index] ?? '', path) === '');
}

/** Every tab that shows one file. */
export function tabs(): { uri: vscode.Uri; unsaved: boolean }[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input, isDirty }) => {
      const showsFile =
        input instanceof vscode.TabInputText ||
        input instanceof vscode.TabInputNotebook ||
        input instanceof vscode.TabInputCustom;
      return showsFile && input.uri.scheme === 'file' ? [{ uri: input.uri, unsaved: isDirty }] : [];
    });
}
