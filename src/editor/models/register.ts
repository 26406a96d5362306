import * as vscode from 'vscode';
import { presets, type Preset } from '../../models/presets.ts';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { setUpEditorModel } from './editor-model.ts';
import { providerOf } from './provider.ts';
import { setUpService } from './service.ts';

export function registerModels(context: FeatureContext): void {
  context.command('wechat.setUpModel', () => setUpModel(context));
}

/** Nothing is saved until the model has answered. */
async function setUpModel(context: FeatureContext): Promise<void> {
  const saved = context.settings.get('providers');
  const source = await pick<Preset | 'editor'>(vscode.l10n.t('Where does your model come from?'), [
    ...presets.map((preset) => ({
      label: preset.label[context.language],
      description: providerOf(preset, saved)?.baseUrl,
      value: preset,
    })),
    {
      label: vscode.l10n.t("VS Code's own models"),
      description: vscode.l10n.t('such as GitHub Copilot; no key needed'),
      value: 'editor',
    },
  ]);
  if (!source) return;
  const ref = source === 'editor' ? await setUpEditorModel(context) : await setUpService(context, source);
  if (!ref) return;
  await context.settings.set('model', ref);
  notify('info', vscode.l10n.t('{0} works, and now answers your WeChat messages.', ref));
}
