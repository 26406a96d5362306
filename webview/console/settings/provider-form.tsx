import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Provider } from '../../../src/app/models-api.ts';
import { presets } from '../../../src/models/presets.ts';
import { Button, Form, Problem, Select } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction } from '../host.ts';
import { phrases as common } from '../phrases.ts';
import { Labelled } from './input.tsx';
import { phrases } from './phrases.ts';
import { ProviderModels } from './provider-models.tsx';
import { TextBox } from './text-box.tsx';

const APIS = [
  { value: 'openai', label: 'OpenAI' },
  { value: 'anthropic', label: 'Anthropic' },
];

interface ProviderFormProps {
  /** Undefined for a new one. */
  saved: Provider | undefined;
  hasKey: boolean;
  takenIds: string[];
  save: (provider: Provider, key: string) => Promise<void>;
  cancel: () => void;
}

function fromPreset(presetId: string): Provider {
  const { baseUrl = '', api } = presets.find(({ id }) => id === presetId) ?? {};
  return { id: baseUrl && presetId, baseUrl, api, models: [] };
}

export function ProviderForm({ saved, hasKey, takenIds, save, cancel }: ProviderFormProps): JSX.Element {
  const { providers: say, name, invalid } = local(phrases);
  const { run, problem } = useAction();
  const [presetId, setPresetId] = useState(presets.find(({ id }) => !takenIds.includes(id))?.id ?? '');
  const [provider, setProvider] = useState(saved ?? fromPreset(presetId));
  const [key, setKey] = useState('');
  const edit = (changes: Partial<Provider>): void => setProvider({ ...provider, ...changes });
  // Under a name that is taken, it would replace that provider and be sent its key.
  const isTaken = !saved && takenIds.includes(provider.id.trim());
  const complete = { ...provider, models: provider.models.filter(({ id }) => id.trim()) };

  function choosePreset(id: string): void {
    setPresetId(id);
    setProvider(fromPreset(id));
    setKey('');
  }

  return (
    <Form class="card stack" onSubmit={() => run(() => save(complete, key.trim()))}>
      <div class="properties">
        {!saved && (
          <Labelled label={say.service}>
            <Select
              label={say.service}
              value={presetId}
              options={presets.map(({ id, label }) => ({ value: id, label: local(label) }))}
              onChange={choosePreset}
            />
          </Labelled>
        )}
        <Labelled label={name}>
          <TextBox label={name} text={provider.id} disabled={saved !== undefined} onChange={(id) => edit({ id })} />
          <Problem text={isTaken ? say.taken(provider.id) : undefined} />
        </Labelled>
        <Labelled label={say.address}>
          <TextBox label={say.address} text={provider.baseUrl} onChange={(text) => edit({ baseUrl: text.trim() })} />
        </Labelled>
        <Labelled label={say.api}>
          <Select
            label={say.api}
            value={provider.api ?? 'openai'}
            options={APIS}
            onChange={(api) => edit({ api: api as Provider['api'] })}
          />
        </Labelled>
        <Labelled label={say.key}>
          <TextBox
            look="password"
            label={say.key}
            text={key}
            placeholder={hasKey ? say.keyKept : say.keyHint}
            onChange={setKey}
          />
        </Labelled>
        <Labelled label={say.keyVariable}>
          <TextBox
            label={say.keyVariable}
            text={provider.apiKeyEnv ?? ''}
            onChange={(text) => edit({ apiKeyEnv: text || undefined })}
          />
        </Labelled>
      </div>
      {!isTaken && (
        <ProviderModels
          key={presetId}
          provider={provider}
          apiKey={key.trim()}
          onChange={(models) => edit({ models })}
        />
      )}
      <Problem text={problem && invalid(problem)} />
      <div class="actions">
        <Button look="primary" label={local(common).save} disabled={isTaken} />
        <Button label={local(common).cancel} onClick={cancel} />
      </div>
    </Form>
  );
}
