import type { ModelInfo } from '../models/model.ts';
import type { SettingValue } from '../settings/declarations.ts';

export type Provider = SettingValue<'providers'>[number];

/** Where a key is left out, the stored one is used. Failures reject with one plain sentence in the given language. */
export interface ModelsApi {
  list(): Promise<ModelInfo[]>;
  fetchIds(provider: Provider, key: string | undefined, language: 'zh' | 'en'): Promise<string[]>;
  test(provider: Provider, key: string | undefined, modelId: string, language: 'zh' | 'en'): Promise<void>;
  /** Adds the provider to the settings, or replaces the one with its id, and stores its key. */
  saveProvider(provider: Provider, key: string | undefined): Promise<void>;
}
