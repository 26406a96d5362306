import * as vscode from 'vscode';
import type { Language } from '../../base/language.ts';
import type { Preset } from '../../models/presets.ts';
import { withoutLinks } from '../shared/literal.ts';
import { pick } from '../shared/pick.ts';

export function askAddress(value: string): Promise<string | undefined> {
  return askText({
    title: vscode.l10n.t('The address of the service'),
    placeHolder: 'https://api.example.com/v1',
    value,
    validateInput: (text) =>
      /^https?:$/.test(URL.parse(text.trim())?.protocol ?? '')
        ? undefined
        : vscode.l10n.t('Enter an address that starts with https:// or http://.'),
  });
}

/** An empty answer means the saved key, or none. */
export function askKey(
  preset: Preset,
  language: Language,
  { value, isSaved }: { value: string; isSaved: boolean },
): Promise<string | undefined> {
  const isOptional = preset.key === 'optional';
  const hints = [
    vscode.l10n.t("The key is kept in VS Code's secret storage."),
    isSaved && vscode.l10n.t('Leave it empty to keep the saved one.'),
    !isSaved && isOptional && vscode.l10n.t('Leave it empty if the service needs none.'),
    preset.keyPage && `[${vscode.l10n.t('Get a key')}](${preset.keyPage})`,
  ];
  return askText({
    title: vscode.l10n.t('API key: {0}', preset.label[language]),
    prompt: hints.filter(Boolean).join(' '),
    password: true,
    value,
    validateInput: (text) => (text.trim() || isSaved || isOptional ? undefined : vscode.l10n.t('Paste the key.')),
  });
}

/** `problem` says why there is no list. */
export async function askModelId(ids: string[], problem = ''): Promise<string | undefined> {
  if (ids.length > 0) {
    const choices = [
      ...ids.map((id) => ({ label: id, value: id })),
      { label: vscode.l10n.t('Type an id…'), value: '' },
    ];
    const chosen = await pick(vscode.l10n.t('Which model?'), choices);
    if (chosen !== '') return chosen;
  }
  return askText({
    title: vscode.l10n.t('The id of the model'),
    prompt: problem && withoutLinks(vscode.l10n.t('The list of models could not be fetched. {0}', problem)),
    validateInput: (text) => (text.trim() ? undefined : vscode.l10n.t('Enter the id of a model.')),
  });
}

/** Stays open while the user fetches something to paste from another window. */
async function askText(options: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim();
}
