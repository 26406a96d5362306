import * as vscode from 'vscode';
import { MINUTE_MS } from '../../base/clock.ts';
import { EDITOR_PROVIDER, type EditorRequest } from '../../models/editor-models.ts';
import type { FeatureContext } from '../feature.ts';
import { LanguageModels } from '../host/language-models.ts';
import { notify, withProgress } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';

/** Includes the time that the user takes over VS Code's question. */
const TEST_TIMEOUT_MS = 2 * MINUTE_MS;

/** The test request makes VS Code ask for consent now, while someone is at the desk. Returns the model's name. */
export async function setUpEditorModel({ clock }: FeatureContext): Promise<string | undefined> {
  const models = new LanguageModels();
  const choices = (await models.list()).map(({ id }) => ({ label: id, value: id }));
  if (choices.length === 0) {
    notify('warning', vscode.l10n.t('VS Code has no models yet. Sign in to GitHub Copilot or another provider first.'));
    return undefined;
  }
  const modelId = await pick(vscode.l10n.t('Which model?'), choices);
  if (!modelId) return undefined;

  const request: EditorRequest = {
    modelId,
    messages: [{ role: 'user', parts: [{ type: 'text', text: 'Reply with OK.' }] }],
    tools: [],
  };
  const patience = new AbortController();
  const timer = clock.after(TEST_TIMEOUT_MS, () => patience.abort());
  const reply = await withProgress(vscode.l10n.t('Testing {0}…', modelId), () =>
    models.complete(request, () => undefined, patience.signal),
  );
  timer[Symbol.dispose]();
  if (reply.kind === 'failed') throw new Error(vscode.l10n.t('{0} did not answer: {1}', modelId, reply.message));
  if (patience.signal.aborted) throw new Error(vscode.l10n.t('{0} did not answer in time.', modelId));
  return `${EDITOR_PROVIDER}/${modelId}`;
}
