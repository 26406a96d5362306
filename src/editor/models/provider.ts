import type { Provider } from '../../app/models-api.ts';
import type { Preset } from '../../models/presets.ts';

/** The saved one if there is one, since the user may have changed its address. Undefined when an address is needed. */
export function providerOf({ id, baseUrl, api }: Preset, saved: readonly Provider[]): Provider | undefined {
  if (baseUrl === undefined) return undefined;
  return saved.find((provider) => provider.id === id) ?? { id, baseUrl, api, models: [] };
}

/** A new address gets a new id, so that it never replaces another service or is sent that one's key. */
export function providerAt(baseUrl: string, saved: readonly Provider[]): Provider {
  const known = saved.find((provider) => provider.baseUrl === baseUrl);
  if (known) return known;
  const { hostname } = new URL(baseUrl);
  const taken = new Set(saved.map((provider) => provider.id));
  let id = hostname;
  for (let count = 2; taken.has(id); count++) id = `${hostname}-${count}`;
  return { id, baseUrl, models: [] };
}

export function withModel(provider: Provider, id: string): Provider {
  if (provider.models.some((model) => model.id === id)) return provider;
  return { ...provider, models: [...provider.models, { id }] };
}
