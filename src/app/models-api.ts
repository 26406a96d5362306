import type { Language } from '../base/language.ts';
import type { Secrets } from '../base/secrets.ts';
import { ModelError } from '../models/errors.ts';
import { explainModelError } from '../models/explain.ts';
import { providerKeyName } from '../models/keys.ts';
import type { ModelInfo } from '../models/model.ts';
import type { ModelRegistry } from '../models/registry.ts';
import type { SettingValue } from '../settings/declarations.ts';
import type { Settings } from '../settings/settings.ts';

export type Provider = SettingValue<'providers'>[number];

/** Where a key is left out, the stored one is used. Failures reject with one plain sentence in the given language. */
export interface ModelsApi {
  list(): Promise<ModelInfo[]>;
  fetchIds(provider: Provider, key: string | undefined, language: Language): Promise<string[]>;
  test(provider: Provider, key: string | undefined, modelId: string, language: Language): Promise<void>;
  /** Adds the provider to the settings, or replaces the one with its id, and stores its key. */
  saveProvider(provider: Provider, key: string | undefined): Promise<void>;
}

export function modelsApi(models: ModelRegistry, settings: Settings, secrets: Secrets): ModelsApi {
  return {
    list: () => models.list(),
    fetchIds: (provider, key, language) => explained(models.fetchModelIds(provider, key), language),
    test: (provider, key, modelId, language) => explained(models.test(provider, key, modelId), language),
    async saveProvider(provider, key) {
      const problem = settings.problemOf('providers');
      if (problem) throw new Error(`Saving would overwrite wechat.providers, which has a mistake: ${problem}`);
      if (key) await secrets.set(providerKeyName(provider.id), key);
      models.forgetKeys();
      const providers = settings.get('providers');
      const index = providers.findIndex(({ id }) => id === provider.id);
      await settings.set('providers', index === -1 ? [...providers, provider] : providers.with(index, provider));
    },
  };
}

function explained<T>(work: Promise<T>, language: Language): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof ModelError ? new Error(explainModelError(error, language)) : error;
  });
}
