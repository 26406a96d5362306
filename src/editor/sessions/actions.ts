import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { asFileName, registerDocuments } from '../shared/documents.ts';
import { confirm, notify } from '../shared/notify.ts';
import { sessionTitle, type SessionTarget } from './nodes.ts';

export function registerSessionActions(context: FeatureContext): void {
  const { client, language } = context;
  const { sessions } = client.api;
  const transcripts = registerDocuments(context, 'wechat-transcript', async (id) => {
    const { title, text, earlier } = await sessions.markdown(id, language);
    const note = vscode.l10n.t('Earlier messages are left out here. Export as Markdown has them all.');
    return `# ${title}\n${earlier === undefined ? '' : `\n*${note}*\n`}${text}`;
  });
  context.own(client.onChange(['sessions', 'transcript'], () => transcripts.refresh()));

  // As source, not as a preview, which would fetch the pictures that a chat links to.
  context.command('wechat.session.open', ({ session }: SessionTarget) =>
    vscode.window.showTextDocument(transcripts.uri(`${sessionTitle(session)}.md`, session.id)),
  );
  context.command('wechat.session.switchTo', ({ session }: SessionTarget) => sessions.switchTo(session.id));
  context.command('wechat.session.archive', ({ session }: SessionTarget) => sessions.setArchived(session.id, true));
  context.command('wechat.session.restore', ({ session }: SessionTarget) => sessions.setArchived(session.id, false));

  context.command('wechat.session.rename', async ({ session }: SessionTarget) => {
    const title = await vscode.window.showInputBox({
      title: vscode.l10n.t('Rename Session'),
      value: session.title,
      validateInput: (value) => (value.trim() ? undefined : vscode.l10n.t('Enter a title.')),
    });
    if (title !== undefined) await sessions.rename(session.id, title.trim());
  });

  context.command('wechat.session.delete', async ({ session }: SessionTarget) => {
    const isSure = await confirm(
      vscode.l10n.t('Delete the session "{0}"?', sessionTitle(session)),
      vscode.l10n.t('Its transcript is removed from this computer for good.'),
      vscode.l10n.t('Delete'),
    );
    if (isSure) await sessions.delete(session.id);
  });

  context.command('wechat.session.export', async ({ session }: SessionTarget) => {
    const target = await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.joinPath(vscode.Uri.file(homedir()), `${asFileName(sessionTitle(session))}.md`),
      filters: { Markdown: ['md'] },
    });
    if (!target) return;
    await vscode.workspace.fs.writeFile(target, await wholeDocument(context, session.id));
    const open = { title: vscode.l10n.t('Open'), command: 'vscode.open', args: [target] };
    notify('info', vscode.l10n.t('The session was saved to {0}.', target.fsPath), open);
  });
}

async function wholeDocument({ client, language }: FeatureContext, sessionId: string): Promise<Buffer> {
  const pages: Buffer[] = [];
  for (let end: number | undefined; ;) {
    const { title, text, earlier } = await client.api.sessions.markdown(sessionId, language, end);
    pages.push(Buffer.from(text));
    if (earlier === undefined) return Buffer.concat([Buffer.from(`# ${title}\n`), ...pages.reverse()]);
    end = earlier;
  }
}
