import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { registerDocuments } from '../shared/documents.ts';
import { notify } from '../shared/notify.ts';
import { sessionTitle, type SessionTarget } from './nodes.ts';

const SCHEME = 'wechat-before';

/** Shows what a session's last turn changed: the old content, read-only, beside the file as it is now. */
export function registerChanges(context: FeatureContext): void {
  registerDocuments(context, SCHEME, async (copyPath) =>
    copyPath ? vscode.workspace.decode(await readFile(copyPath)) : '',
  );

  context.command('wechat.session.openChanges', async ({ session }: SessionTarget) => {
    const changes = (await context.client.api.sessions.changedFiles(session.id)).map(({ path, before }) => {
      const file = vscode.Uri.file(path);
      return { file, before: before ? copyOf(file, before) : undefined, after: existsSync(path) ? file : undefined };
    });
    const shown = changes.filter(({ before, after }) => before ?? after);
    const [first] = shown;
    if (!first) return notify('info', vscode.l10n.t('This session has no changed files to show.'));
    if (shown.length === 1) {
      const { file, before = copyOf(file, ''), after = copyOf(file, '') } = first;
      const title = vscode.l10n.t('{0} (changed from WeChat)', basename(file.fsPath));
      await vscode.commands.executeCommand('vscode.diff', before, after, title);
    } else {
      const title = vscode.l10n.t('{0} (changed from WeChat)', sessionTitle(session));
      const rows = shown.map(({ file, before, after }) => [file, before, after]);
      await vscode.commands.executeCommand('vscode.changes', title, rows);
    }
  });
}

/** Under the file's own path, since VS Code takes any other for a rename. Without a copy it is empty. */
function copyOf(file: vscode.Uri, copyPath: string): vscode.Uri {
  return file.with({ scheme: SCHEME, query: copyPath });
}
