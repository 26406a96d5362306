import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Provider } from '../../../src/app/models-api.ts';
import { Button, Problem, Select, StateIcon } from '../../shared/controls.tsx';
import { language, local } from '../../shared/language.ts';
import { useAction, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';
import { readNumber } from './shape.ts';
import { TextBox } from './text-box.tsx';

type Model = Provider['models'][number];

interface ProviderModelsProps {
  provider: Provider;
  /** Empty means the stored one. */
  apiKey: string;
  onChange: (models: Model[]) => void;
}

export function ProviderModels({ provider, apiKey, onChange }: ProviderModelsProps): JSX.Element {
  const { providers: say, remove } = local(phrases);
  const request = useRequest();
  const { run, isBusy, problem } = useAction();
  const [fetched, setFetched] = useState<string[]>([]);
  const [news, setNews] = useState('');
  const { models } = provider;
  const service = { ...provider, models: [] };
  const offered = fetched.filter((id) => !models.some((model) => model.id === id));

  const fetchIds = (): void =>
    run(async () => {
      const ids = await request('fetchModelIds', service, apiKey, language());
      setFetched(ids);
      setNews(say.fetched(ids.length));
    });
  const test = (id: string): void =>
    run(() => request('testModel', service, apiKey, id.trim(), language()).then(() => setNews(say.works(id))));

  return (
    <div class="stack" role="group" aria-label={say.models}>
      <strong>{say.models}</strong>
      {models.map((model, index) => {
        const edit = (changes: Partial<Model>): void => onChange(models.with(index, { ...model, ...changes }));
        return (
          <div key={index} class="actions model">
            <TextBox label={say.modelId} placeholder={say.modelId} text={model.id} onChange={(id) => edit({ id })} />
            <TextBox
              look="number"
              label={say.contextWindow}
              placeholder={say.contextWindow}
              text={String(model.contextWindow ?? '')}
              onChange={(text) => edit({ contextWindow: readNumber(text) as number | undefined })}
            />
            <label class="line">
              <input
                type="checkbox"
                checked={model.vision ?? false}
                onChange={(event) => edit({ vision: event.currentTarget.checked })}
              />
              {say.vision}
            </label>
            <Button label={say.test} disabled={!model.id.trim()} onClick={() => test(model.id)} />
            <Button look="icon" icon="close" label={remove} onClick={() => onChange(models.toSpliced(index, 1))} />
          </div>
        );
      })}
      <div class="actions">
        <Button label={say.fetch} onClick={fetchIds} />
        {offered.length > 0 && (
          <Select
            label={say.pickModel}
            value=""
            options={[{ value: '', label: say.pickModel }, ...offered.map((id) => ({ value: id, label: id }))]}
            onChange={(id) => onChange([...models, { id }])}
          />
        )}
        <Button look="link" label={say.addModel} onClick={() => onChange([...models, { id: '' }])} />
      </div>
      {(isBusy || (news && !problem)) && (
        <p class="line" role="status">
          <StateIcon tone={isBusy ? 'busy' : 'good'} />
          {!isBusy && news}
        </p>
      )}
      <Problem text={problem} />
    </div>
  );
}
