import './settings.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Provider } from '../../../src/app/models-api.ts';
import type { SettingField } from '../../../src/editor/console/setting-fields.ts';
import { Choices } from '../../shared/choices.tsx';
import { Problem, Search, StateIcon } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useKept, useQuery, useRequest } from '../host.ts';
import { Failover } from './failover.tsx';
import { Field } from './field.tsx';
import { type GroupId, groupOf } from './groups.ts';
import { useOptions } from './options.ts';
import { phrases } from './phrases.ts';
import { PluginStates } from './plugins.tsx';
import { Providers } from './providers.tsx';
import { titleOf } from './titles.ts';

export function Settings(): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const optionsOf = useOptions();
  const [group, setGroup] = useKept<GroupId>('group', 'providers');
  const [search, setSearch] = useState('');
  const { value: fields, problem } = useQuery(['settings'], 'settings');
  if (!fields) return <Problem text={problem} />;

  const groups = (Object.keys(say.groups) as GroupId[]).map((id) => ({
    id,
    content: (
      <span class="line">
        <span class="grow">{say.groups[id]}</span>
        {fields.some((field) => field.problem && groupOf(field.key) === id) && <StateIcon tone="warning" />}
      </span>
    ),
  }));
  const shown = fields.filter((field) => (search ? matches(field, search) : groupOf(field.key) === group));
  // A value that cannot be shown, or is broken, is left to the general form, which leads to settings.json.
  const usable = (key: string): unknown =>
    search ? undefined : shown.find((field) => field.key === key && !field.problem)?.value;
  const providers = usable('providers') as Provider[] | undefined;
  const [model, fallbacks] = [usable('model'), usable('fallbackModels')];
  const order = model !== undefined && fallbacks ? ([model, fallbacks].flat().filter(Boolean) as string[]) : undefined;
  const ownForms = [providers && 'providers', order && 'model', order && 'fallbackModels'];

  function choose(id: GroupId): void {
    setSearch('');
    setGroup(id);
  }

  return (
    <div class="split settings">
      <nav class="side">
        <Search label={say.search} value={search} onInput={setSearch} />
        <div class="scroll">
          <Choices
            kind="list"
            label={say.groupList}
            items={groups}
            selected={search ? undefined : group}
            onSelect={choose}
          />
        </div>
      </nav>
      <div class="scroll" key={group}>
        <div class="sheet">
          {!search && <h1>{say.groups[group]}</h1>}
          {shown.length === 0 && <p class="muted note">{say.noMatch}</p>}
          {providers && <Providers providers={providers} hasModel={order?.length !== 0} />}
          {order && <Failover order={order} />}
          {!search && group === 'plugins' && <PluginStates />}
          {shown
            .filter(({ key }) => !ownForms.includes(key))
            .map((field) => (
              <Field
                key={field.key}
                field={field}
                options={optionsOf(field.key)}
                save={(value) => request('setSetting', field.key, value)}
                reset={() => request('resetSetting', field.key)}
              />
            ))}
        </div>
      </div>
    </div>
  );
}

function matches({ key, description }: SettingField, search: string): boolean {
  const words = [...key.split('.').map(titleOf), description].flatMap(({ en, zh }) => [en, zh]);
  const text = [`wechat.${key}`, ...words].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
