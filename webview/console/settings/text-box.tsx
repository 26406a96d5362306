import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface TextBoxProps {
  label: string;
  text: string;
  look?: 'number' | 'lines' | 'password';
  placeholder?: string;
  disabled?: boolean;
  /** `isFinal` once the user presses Enter or leaves the box. */
  onChange: (text: string, isFinal: boolean) => void;
}

/** While it is typed in, it shows the very keys pressed, not what its owner has made of them. */
export function TextBox({ label, text, look, placeholder, disabled, onChange }: TextBoxProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  type Event = { currentTarget: { value: string } };
  const props = {
    'aria-label': label,
    class: look,
    placeholder,
    disabled,
    spellcheck: false,
    value: typed ?? text,
    onInput({ currentTarget: { value } }: Event) {
      setTyped(value);
      onChange(value, false);
    },
    onChange: ({ currentTarget: { value } }: Event) => onChange(value, true),
    onBlur: () => setTyped(undefined),
  };
  if (look === 'lines') return <textarea {...props} />;
  return look === 'password' ? <input type="password" autocomplete="off" {...props} /> : <input {...props} />;
}
