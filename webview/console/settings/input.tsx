import type { ComponentChildren, JSX } from 'preact';
import { Button, Select } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { phrases } from './phrases.ts';
import { isComposite, readLines, readNumber, type Shape } from './shape.ts';
import { TextBox } from './text-box.tsx';
import { titleOf } from './titles.ts';

interface InputProps<S extends Shape = Shape> {
  shape: S;
  label: string;
  value: unknown;
  onChange: (value: unknown, isFinal: boolean) => void;
}

/** The controls for a value of any shape. */
export function Input(props: InputProps): JSX.Element | null {
  const { shape, label, value, onChange } = props;
  const say = local(phrases);
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  switch (shape.kind) {
    case 'boolean':
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={value === true}
          onChange={(event) => onChange(event.currentTarget.checked, true)}
        />
      );
    case 'choice': {
      const options = [...new Set([...shape.values, text])].map((each) => ({ value: each, label: each || say.notSet }));
      return <Select label={label} value={text} options={options} onChange={(chosen) => onChange(chosen, true)} />;
    }
    case 'text':
      return <TextBox label={label} text={text} onChange={onChange} />;
    case 'number':
      return (
        <TextBox look="number" label={label} text={text} onChange={(typed, end) => onChange(readNumber(typed), end)} />
      );
    case 'lines':
      return (
        <TextBox
          look="lines"
          label={label}
          placeholder={say.onePerLine}
          text={Array.isArray(value) ? value.join('\n') : ''}
          onChange={(typed, end) => onChange(readLines(typed), end)}
        />
      );
    case 'object':
      return <Properties {...props} shape={shape} />;
    case 'list':
    case 'record':
      return <Items {...props} shape={shape} />;
    case 'unknown':
      return null;
  }
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <span class="muted">{label}</span>
      <div>{children}</div>
    </>
  );
}

function Properties({ shape, value, onChange }: InputProps<Shape & { kind: 'object' }>): JSX.Element {
  const object = (value ?? {}) as Record<string, unknown>;
  return (
    <div class="properties">
      {shape.properties.map(([name, property]) => (
        <Labelled key={name} label={local(titleOf(name))}>
          <Input
            shape={property}
            label={local(titleOf(name))}
            value={object[name]}
            onChange={(next) => onChange({ ...object, [name]: next === '' ? undefined : next }, false)}
          />
        </Labelled>
      ))}
    </div>
  );
}

type Entry = [name: string, value: unknown];

function Items({ shape, label, value, onChange }: InputProps<Shape & { kind: 'list' | 'record' }>): JSX.Element {
  const say = local(phrases);
  const isRecord = shape.kind === 'record';
  const entries: Entry[] = Object.entries(value ?? {});
  const change = (next: Entry[]): void =>
    onChange(isRecord ? Object.fromEntries(next) : next.map(([, item]) => item), false);
  const blank = shape.item.kind === 'object' ? {} : '';

  function rename(index: number, name: string, item: unknown): void {
    // On the way to "git2", "git" must not swallow the entry of that name.
    if (!entries.some(([taken]) => taken === name)) change(entries.with(index, [name, item]));
  }

  return (
    <div class="stack">
      {entries.map(([name, item], index) => (
        <div key={index} class={isComposite(shape.item) ? 'item card' : 'item'}>
          <div class={isComposite(shape.item) ? 'grow stack' : 'grow line'}>
            {isRecord && (
              <TextBox
                label={say.name}
                placeholder={say.name}
                text={name}
                onChange={(typed, isFinal) => isFinal && rename(index, typed, item)}
              />
            )}
            <Input
              shape={shape.item}
              label={`${label} ${name}`}
              value={item}
              onChange={(next) => change(entries.with(index, [name, next]))}
            />
          </div>
          <Button look="icon" icon="close" label={say.remove} onClick={() => change(entries.toSpliced(index, 1))} />
        </div>
      ))}
      <div>
        <Button
          label={say.add}
          disabled={entries.some(([name]) => name === '')}
          onClick={() => change([...entries, ['', blank]])}
        />
      </div>
    </div>
  );
}
