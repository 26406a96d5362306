import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { registerDocuments } from '../shared/documents.ts';
import { notify } from '../shared/notify.ts';
import { sessionTitle, type SessionTarget } from './nodes.ts';

/** Shows what a session's last turn changed: the old content, read-only, beside the file as it is now. */
export function registerChanges(context: FeatureContext): void {
  const originals = registerDocuments(context, 'wechat-before', async (copyPath) =>
    copyPath ? vscode.workspace.decode(await readFile(copyPath)) : '',
  );

  context.command('wechat.session.openChanges', async ({ session }: SessionTarget) => {
    const files = (await context.client.api.sessions.changedFiles(session.id)).map(({ path, before = '' }) => ({
      name: basename(path),
      before: originals.uri(basename(path), before),
      after: vscode.Uri.file(path),
    }));
    const [first] = files;
    if (!first) return notify('info', vscode.l10n.t('This session has no changed files to show.'));
    if (files.length === 1) {
      const title = vscode.l10n.t('{0} (changed from WeChat)', first.name);
      await vscode.commands.executeCommand('vscode.diff', first.before, first.after, title);
    } else {
      const title = vscode.l10n.t('{0} (changed from WeChat)', sessionTitle(session));
      const rows = files.map(({ before, after }) => [after, before, after]);
      await vscode.commands.executeCommand('vscode.changes', title, rows);
    }
  });
}
