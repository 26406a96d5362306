import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Provider } from '../../../src/app/models-api.ts';
import { Button, Icon, Problem } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useQuery, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';
import { ProviderForm } from './provider-form.tsx';

/** No provider has an empty id. */
const NEW = '';

export function Providers({ providers, hasModel }: { providers: Provider[]; hasModel: boolean }): JSX.Element {
  const { providers: say, remove } = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  // A new key alone changes no setting in this window, but the leading one announces it with its state.
  const { value: keyed = [] } = useQuery(['settings', 'state'], 'keyedProviders');
  const [editing, setEditing] = useState<string>();

  async function save(provider: Provider, key: string): Promise<void> {
    await request('saveProvider', provider, key);
    const [first] = provider.models;
    if (!hasModel && first) await request('setSetting', 'model', `${provider.id.trim()}/${first.id.trim()}`);
    setEditing(undefined);
  }

  function keyOf({ id, apiKeyEnv }: Provider): string {
    if (apiKeyEnv) return say.keyFrom(apiKeyEnv);
    return keyed.includes(id) ? say.keyStored : say.noKey;
  }

  const form = { takenIds: providers.map(({ id }) => id), save, cancel: () => setEditing(undefined) };
  return (
    <section class="field">
      {providers.length === 0 && editing !== NEW && <p class="muted">{say.none}</p>}
      {providers.map((provider) =>
        editing === provider.id ? (
          <ProviderForm key={provider.id} {...form} saved={provider} hasKey={keyed.includes(provider.id)} />
        ) : (
          <div key={provider.id} class="card item" role="group" aria-label={provider.id}>
            <div class="grow">
              <p class="line">
                <strong>{provider.id}</strong>
                <span class="muted clipped">{provider.baseUrl}</span>
              </p>
              <p class="line muted">
                <Icon name="key" />
                <span class="clipped">{[keyOf(provider), ...provider.models.map(({ id }) => id)].join(' · ')}</span>
              </p>
            </div>
            <Button look="icon" icon="edit" label={say.edit} onClick={() => setEditing(provider.id)} />
            <Button
              look="icon"
              icon="trash"
              label={remove}
              onClick={() => run(() => request('removeProvider', provider.id))}
            />
          </div>
        ),
      )}
      {editing === NEW && <ProviderForm {...form} saved={undefined} hasKey={false} />}
      {editing === undefined && (
        <div>
          <Button look="primary" label={say.add} onClick={() => setEditing(NEW)} />
        </div>
      )}
      <Problem text={problem} />
    </section>
  );
}
