import type { Provider } from '../settings/groups/models.ts';
import { ModelError } from './errors.ts';
import { presetFor, type Quirks } from './presets.ts';

/** All that a call to one model of an HTTP provider needs. */
export interface Endpoint {
  ref: string;
  modelId: string;
  api: NonNullable<Provider['api']>;
  /** Without a trailing slash: add `/chat/completions`, `/embeddings` and so on. */
  baseUrl: string;
  headers: Record<string, string>;
  /** To take it out of whatever the service says back. */
  key: string | undefined;
  quirks: Quirks;
}

const ANTHROPIC_VERSION = '2023-06-01';

/** Splits at the first slash, since a model's id may have slashes of its own. */
export function parseRef(ref: string): { providerId: string; modelId: string } {
  const [providerId = '', ...rest] = ref.split('/');
  return { providerId, modelId: rest.join('/') };
}

export function makeEndpoint(provider: Provider, pastedKey: string | undefined, modelId: string): Endpoint {
  const ref = modelId ? `${provider.id}/${modelId}` : provider.id;
  const address = URL.parse(provider.baseUrl);
  if (!address?.protocol.startsWith('http')) throw new ModelError('wrong-address', ref);
  const key = pastedKey?.normalize('NFKC').trim() || undefined;
  if (key && /[^ -~]/.test(key)) throw new ModelError('bad-key', ref, 'it holds characters that no key has');
  const preset = presetFor(provider);
  const api = provider.api ?? (address.hostname === 'api.anthropic.com' ? 'anthropic' : 'openai');
  const headers: Record<string, string> =
    api === 'anthropic'
      ? { 'anthropic-version': ANTHROPIC_VERSION, ...(key && { 'x-api-key': key }) }
      : { ...(key && { authorization: `Bearer ${key}` }) };
  return { ref, modelId, api, baseUrl: apiRoot(address), headers, key, quirks: preset?.quirks ?? {} };
}

/** The whole address of a call says exactly where the API is. Any other address gets `/v1` if it names no version. */
function apiRoot({ origin, pathname }: URL): string {
  const path = pathname
    .split('/')
    .filter(Boolean)
    .map((segment) => `/${segment}`)
    .join('');
  const root = path.replace(/\/(chat\/completions|messages)$/, '');
  return root !== path || /\/v\d/.test(root) ? origin + root : `${origin}${root}/v1`;
}
