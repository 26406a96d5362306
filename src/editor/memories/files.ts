import { homedir } from 'node:os';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { isAdmitted } from '../../bridge/access.ts';
import type { BridgeApi } from '../../app/api.ts';
import { contactName } from '../shared/names.ts';
import { notify, withProgress } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';

export async function exportMemories({ memory }: BridgeApi): Promise<void> {
  const target = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(vscode.Uri.file(homedir()), 'wechat-memories.json'),
    filters: { JSON: ['json'] },
  });
  if (!target) return;
  await vscode.workspace.fs.writeFile(target, Buffer.from(await memory.export()));
  notify('info', vscode.l10n.t('The memories were saved to {0}.', target.fsPath));
}

export async function importMemories({ memory, contacts }: BridgeApi): Promise<void> {
  const files = await vscode.window.showOpenDialog({ filters: { JSON: ['json'] }, canSelectMany: true });
  const admitted = (await contacts.list()).filter(({ role }) => isAdmitted(role));
  for (const file of files ?? []) {
    const name = basename(file.fsPath);
    const target = await pick<{ id?: string }>(vscode.l10n.t('Whose memories are in {0}?', name), [
      { label: vscode.l10n.t('The chats that the file names'), value: {} },
      ...admitted.map((contact) => ({ label: contactName(contact), value: contact })),
    ]);
    if (!target) return;
    const json = await vscode.workspace.decode(await vscode.workspace.fs.readFile(file), { uri: file });
    const { added, known, refused } = await withProgress(name, () => memory.import(json, target.id));
    notify(
      refused > 0 ? 'warning' : 'info',
      vscode.l10n.t(
        '{0}: {1} added, {2} already there, {3} left out as empty, too long or secret.',
        name,
        added,
        known,
        refused,
      ),
    );
  }
}
