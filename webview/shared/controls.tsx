import type { ComponentChildren, JSX } from 'preact';

export type Tone = 'good' | 'warning' | 'bad' | 'quiet' | 'busy';

const ICON_OF_TONE: Record<Tone, string> = {
  good: 'pass',
  warning: 'warning',
  bad: 'error',
  quiet: 'circle-large',
  busy: 'loading codicon-modifier-spin',
};

export function Icon({ name }: { name: string }): JSX.Element {
  return <i class={`codicon codicon-${name}`} aria-hidden="true" />;
}

/** The words beside it always say the same, so nothing depends on colour. */
export function StateIcon({ tone }: { tone: Tone }): JSX.Element {
  return <i class={`codicon codicon-${ICON_OF_TONE[tone]} ${tone}`} aria-hidden="true" />;
}

interface ButtonProps {
  label: string;
  icon?: string;
  /** `icon` shows the label only as a tooltip. */
  look?: 'primary' | 'secondary' | 'link' | 'icon';
  disabled?: boolean;
  pressed?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({ label, icon, look = 'secondary', disabled, pressed, onClick }: ButtonProps): JSX.Element {
  const hint = look === 'icon' ? label : undefined;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={look}
      title={hint}
      aria-label={hint}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!hint && label}
    </button>
  );
}

export function Form(props: { class?: string; onSubmit: () => void; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class} noValidate onSubmit={submit}>
      {props.children}
    </form>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): JSX.Element {
  return (
    <span class="select">
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="chevron-down" />
    </span>
  );
}

export function Search(props: { label: string; value: string; onInput: (value: string) => void }): JSX.Element {
  const { label, value, onInput } = props;
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

export function Problem({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Empty({ icon, text }: { icon: string; text: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <p>{text}</p>
    </div>
  );
}
