import * as vscode from 'vscode';
import type { Provider } from '../../app/models-api.ts';
import { describeError } from '../../base/errors.ts';
import type { Preset } from '../../models/presets.ts';
import type { FeatureContext } from '../feature.ts';
import { confirm, withProgress } from '../shared/notify.ts';
import { askAddress, askKey, askModelId } from './prompts.ts';
import { providerAt, providerOf, withModel } from './provider.ts';

/** Asks for the address, key and model until one answers, saves the provider and returns the model's name. */
export async function setUpService(context: FeatureContext, preset: Preset): Promise<string | undefined> {
  const { client, language, settings } = context;
  const { models } = client.api;
  let address = '';
  let typedKey = '';
  for (;;) {
    const saved = settings.get('providers');
    let provider = providerOf(preset, saved);
    if (!provider) {
      const typed = await askAddress(address);
      if (typed === undefined) return undefined;
      provider = providerAt((address = typed), saved);
    }
    if (preset.key !== 'none') {
      const typed = await askKey(preset, language, { value: typedKey, isSaved: saved.includes(provider) });
      if (typed === undefined) return undefined;
      typedKey = typed;
    }
    const key = typedKey || undefined;
    const modelId = await chooseModel(context, provider, key);
    if (modelId === undefined) return undefined;

    const tested = withModel(provider, modelId);
    try {
      await withProgress(vscode.l10n.t('Testing {0}…', modelId), () => models.test(tested, key, modelId, language));
    } catch (error) {
      const question = vscode.l10n.t('The model did not answer, so nothing was saved.');
      if (await confirm(question, describeError(error), vscode.l10n.t('Try Again'))) continue;
      return undefined;
    }
    await models.saveProvider(tested, key);
    return `${tested.id}/${modelId}`;
  }
}

/** Some services have no list of models, so a failure to fetch it leaves the id to be typed. */
async function chooseModel(
  { client, language }: FeatureContext,
  provider: Provider,
  key: string | undefined,
): Promise<string | undefined> {
  try {
    const fetchIds = (): Promise<string[]> => client.api.models.fetchIds(provider, key, language);
    return await askModelId(await withProgress(vscode.l10n.t('Fetching the list of models…'), fetchIds));
  } catch (error) {
    return askModelId([], describeError(error));
  }
}
