import type { ComponentChildren, JSX, TargetedKeyboardEvent } from 'preact';

interface ChoicesProps<Id> {
  kind: 'tabs' | 'list';
  label: string;
  items: { id: Id; content: ComponentChildren }[];
  selected: Id | undefined;
  onSelect: (id: Id) => void;
}

/** Tabs or a list, as in the workbench: one tab stop, and the arrow keys, Home and End move the selection. */
export function Choices<Id extends string | number>(props: ChoicesProps<Id>): JSX.Element {
  const { kind, label, items, selected, onSelect } = props;
  const current = Math.max(
    0,
    items.findIndex(({ id }) => id === selected),
  );

  function move(event: TargetedKeyboardEvent<HTMLElement>): void {
    const [back, forth] = kind === 'tabs' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const index = { [back]: current - 1, [forth]: current + 1, Home: 0, End: items.length - 1 }[event.key] ?? -1;
    const item = items[index];
    if (!item) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[index]?.focus();
    onSelect(item.id);
  }

  return (
    <div class={kind} role={kind === 'tabs' ? 'tablist' : 'listbox'} aria-label={label} onKeyDown={move}>
      {items.map(({ id, content }, index) => (
        <button
          key={id}
          type="button"
          role={kind === 'tabs' ? 'tab' : 'option'}
          aria-selected={id === selected}
          tabIndex={index === current ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
