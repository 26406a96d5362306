import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { codeBlock } from '../../text/format.ts';
import type { BridgeClient } from '../client.ts';
import type { FeatureContext } from '../feature.ts';
import { connectionOf } from '../shared/connection.ts';
import { confirm, notify } from '../shared/notify.ts';
import { pickContact } from '../shared/pick.ts';

export function registerSend(context: FeatureContext): void {
  const { client } = context;
  context.command('wechat.sendFile', (uri?: vscode.Uri, selected?: unknown) =>
    sendFiles(client, Array.isArray(selected) ? (selected as vscode.Uri[]) : [uri ?? activeFile()]),
  );
  context.command('wechat.sendSelection', () => sendSelection(client));
}

/** Also a picture or another file that is not open as text. */
function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputCustom ? input.uri : vscode.window.activeTextEditor?.document.uri;
}

async function sendFiles(client: BridgeClient, uris: (vscode.Uri | undefined)[]): Promise<void> {
  const paths = uris.flatMap((uri) => (uri?.scheme === 'file' ? [uri.fsPath] : []));
  if (paths.length === 0) return notify('info', vscode.l10n.t('Open a saved file first.'));
  const contact = await pickContact(client);
  if (!contact) return;
  for (const path of paths) {
    if (!(await ensureSaved(path))) return;
    await client.api.contacts.sendFile(contact.id, path);
  }
  tellQueued(client, contact);
}

async function ensureSaved(path: string): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === path);
  if (!unsaved) return true;
  const wantsToSave = await confirm(
    vscode.l10n.t('{0} has unsaved changes.', basename(path)),
    vscode.l10n.t('The file is sent as it is on disk.'),
    vscode.l10n.t('Save and Send'),
  );
  return wantsToSave && unsaved.save();
}

async function sendSelection(client: BridgeClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || editor.selection.isEmpty) return notify('info', vscode.l10n.t('Select some text first.'));
  const { document, selection } = editor;
  const place = `${vscode.workspace.asRelativePath(document.uri)}:${selection.start.line + 1}`;
  const markdown = `\`${place.replaceAll('`', "'")}\`\n\n${codeBlock(document.getText(selection), document.languageId)}`;
  const contact = await pickContact(client);
  if (!contact) return;
  await client.api.contacts.sendText(contact.id, markdown);
  tellQueued(client, contact);
}

function tellQueued(client: BridgeClient, { sendsLeft }: ContactView): void {
  if (connectionOf(client).state !== 'connected') {
    notify('info', vscode.l10n.t('It will be sent once WeChat is connected.'));
  } else if (sendsLeft === 0) {
    notify(
      'info',
      vscode.l10n.t('WeChat takes no more replies for now. It will be sent after the next message from the phone.'),
    );
  } else {
    notify('info', vscode.l10n.t('On its way to WeChat.'));
  }
}
