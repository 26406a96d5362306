import './field.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SettingField } from '../../../src/editor/console/setting-fields.ts';
import { Button, Form, Problem, Select } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useRequest } from '../host.ts';
import { phrases as common } from '../phrases.ts';
import { Input } from './input.tsx';
import type { Option } from './options.ts';
import { phrases } from './phrases.ts';
import { isComposite, shapeOf } from './shape.ts';
import { titleOf } from './titles.ts';

interface FieldProps {
  field: SettingField;
  options: Option[] | undefined;
  save: (value: unknown) => Promise<void>;
  reset: () => Promise<void>;
}

/** One setting. A simple value is saved as it is changed, and a composite one by its Save button. */
export function Field({ field, options, save, reset }: FieldProps): JSX.Element {
  const say = local(phrases);
  const { run, problem } = useAction();
  const [draft, setDraft] = useState<{ value: unknown; isSaved: boolean }>();
  // A saved draft stays on show until the stored value has caught up with it.
  useEffect(() => setDraft((now) => (now?.isSaved ? undefined : now)), [field]);

  const shape = shapeOf(field.schema);
  const value = draft ? draft.value : field.value;
  const names = field.key.split('.').map((name) => local(titleOf(name)));
  const label = names.join(say.colon);
  const description = <span class="muted">{withCodeSpans(local(field.description))}</span>;
  // The form would show the default in place of a list with one mistake, and saving it would lose the list.
  const onlyInJson =
    field.value === undefined || shape.kind === 'unknown' || (field.problem && typeof field.value === 'object');

  function commit(next: unknown): void {
    run(() => save(next).then(() => setDraft((now) => (now && now.value === next ? { ...now, isSaved: true } : now))));
  }

  function change(next: unknown, isFinal: boolean): void {
    setDraft({ value: next, isSaved: false });
    if (isFinal) commit(next);
  }

  function control(): JSX.Element {
    if (onlyInJson) return <EditInJson field={field} />;
    if (!options || typeof value !== 'string')
      return <Input shape={shape} label={label} value={value} onChange={change} />;
    const known = options.some((option) => option.value === value) ? options : [...options, { value, label: value }];
    return <Select label={label} value={value} options={known} onChange={(chosen) => change(chosen, true)} />;
  }

  return (
    <Form class={field.isModified ? 'field modified' : 'field'} onSubmit={() => isComposite(shape) && commit(value)}>
      <h3 class="line">
        <span title={`wechat.${field.key}`}>
          {names.length > 1 && <span class="category">{names.slice(0, -1).join(' › ') + say.colon}</span>}
          {names.at(-1)}
        </span>
        {field.isModified && (
          <Button
            look="icon"
            icon="discard"
            label={say.reset}
            onClick={() => run(() => reset().then(() => setDraft(undefined)))}
          />
        )}
      </h3>
      {shape.kind === 'boolean' ? (
        <label class="check">
          {control()}
          {description}
        </label>
      ) : (
        <>
          {description}
          <div>{control()}</div>
        </>
      )}
      <Problem text={draft && problem ? say.invalid(problem) : field.problem && say.invalidInJson(field.problem)} />
      {isComposite(shape) && draft && !draft.isSaved && (
        <div class="actions">
          <Button look="primary" label={local(common).save} />
          <Button label={local(common).cancel} onClick={() => setDraft(undefined)} />
        </div>
      )}
    </Form>
  );
}

function withCodeSpans(text: string): (JSX.Element | string)[] {
  return text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

function EditInJson({ field }: { field: SettingField }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  return (
    <>
      {field.value === undefined && <p>{say.holdsSecret}</p>}
      <Button look="link" label={say.editInJson} onClick={() => run(() => request('editInJson', field.key))} />
      <Problem text={problem} />
    </>
  );
}
