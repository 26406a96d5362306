import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { PersonasApi } from '../../features/personas/api.ts';
import { confirm, notify } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';

export async function editPersonas(personas: PersonasApi): Promise<void> {
  const own = (await personas.list()).filter(({ path }) => path);
  const chosen = await pick<{ path?: string }>(vscode.l10n.t('Your personas'), [
    ...own.map((persona) => ({ label: `${persona.emoji} ${persona.name}`, description: persona.id, value: persona })),
    { label: vscode.l10n.t('New persona…'), value: {} },
  ]);
  const path = chosen && (chosen.path ?? (await createPersona(personas)));
  if (path) await vscode.window.showTextDocument(vscode.Uri.file(path));
}

async function createPersona(personas: PersonasApi): Promise<string | undefined> {
  const name = (await vscode.window.showInputBox({ title: vscode.l10n.t("The persona's name") }))?.trim();
  return name && personas.create(name);
}

export async function importPersonas(personas: PersonasApi): Promise<void> {
  const filters = { [vscode.l10n.t('Markdown or LingShu persona')]: ['md', 'mjs', 'js'] };
  for (const { fsPath } of (await vscode.window.showOpenDialog({ filters, canSelectMany: true })) ?? []) {
    if (!/\.md$/i.test(fsPath) && !(await mayRun(fsPath))) return;
    const { name, id } = await personas.import(fsPath);
    notify('info', vscode.l10n.t('The persona {0} was added. Send "/persona {1}" in a chat to use it.', name, id));
  }
}

function mayRun(path: string): Promise<boolean> {
  return confirm(
    vscode.l10n.t('Run {0} to read its persona?', basename(path)),
    vscode.l10n.t(
      'It is a program. It runs once, with no access to your files but with the network, so go on only if you trust it.',
    ),
    vscode.l10n.t('Run and Import'),
  );
}
