import './memory.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { MemoryView, ScopeView } from '../../../src/features/memory/api.ts';
import { Choices } from '../../shared/choices.tsx';
import { Button, Empty, Icon, Problem, Select } from '../../shared/controls.tsx';
import { formatNumber, local } from '../../shared/language.ts';
import { useKept, useQuery } from '../host.ts';
import { phrases as common, nameOf } from '../phrases.ts';
import { MemoryDetail, percent } from './detail.tsx';
import { phrases } from './phrases.ts';

const PAGE_MEMORIES = 200;

export function Memory(): JSX.Element {
  const say = local(phrases);
  const { value: scopes, problem } = useQuery(['memories'], 'memoryScopes');
  if (!scopes) return <Problem text={problem} />;
  const [first] = scopes;
  return first ? <Shelves scopes={scopes} first={first} /> : <Empty icon="lightbulb" text={say.none} />;
}

function Shelves({ scopes, first }: { scopes: ScopeView[]; first: ScopeView }): JSX.Element {
  const say = local(phrases);
  const [scopeId, setScopeId] = useKept('scope', first.id);
  const [shelf, setShelf] = useState('active');
  const [limit, setLimit] = useState(PAGE_MEMORIES);
  const [selectedId, setSelectedId] = useKept('memory', 0);
  const scope = scopes.find(({ id }) => id === scopeId) ?? first;
  const { value: contacts = [] } = useQuery(['contacts'], 'contacts');
  const { value: memories, problem } = useQuery(['memories'], 'memories', scope.id, shelf === 'archived', limit);
  const selected = memories?.find(({ id }) => id === selectedId) ?? memories?.[0];

  const scopeOptions = scopes.map(({ id, contactId, chatName, kind, name }) => {
    const contact = contacts.find((each) => each.id === contactId);
    // A private chat has one speaker, whose name would only repeat the chat's.
    const whose = kind === 'speaker' && contact?.isGroup === false ? say.personal : name;
    const part = kind === 'chat' ? say.events : whose;
    return { value: String(id), label: [nameOf(contact) || chatName, part].filter(Boolean).join(' · ') };
  });
  const shelves = (['active', 'archived'] as const).map((value) => ({
    value,
    label: say[value](formatNumber(scope[value])),
  }));
  const items = (memories ?? []).map((memory) => ({ id: memory.id, content: <Row memory={memory} /> }));
  return (
    <div class="split memory">
      <nav class="side">
        <div class="line">
          <Select
            label={say.scope}
            value={String(scope.id)}
            options={scopeOptions}
            onChange={(id) => setScopeId(Number(id))}
          />
          <Select label={say.shelf} value={shelf} options={shelves} onChange={setShelf} />
        </div>
        <div class="scroll">
          <Problem text={problem} />
          <Choices kind="list" label={say.memories} items={items} selected={selected?.id} onSelect={setSelectedId} />
          {memories?.length === 0 && <p class="muted note">{say.emptyShelf}</p>}
          {memories?.length === limit && (
            <Button look="link" label={local(common).showMore} onClick={() => setLimit(limit + PAGE_MEMORIES)} />
          )}
        </div>
      </nav>
      {selected && <MemoryDetail key={selected.id} memory={selected} />}
    </div>
  );
}

function Row({ memory }: { memory: MemoryView }): JSX.Element {
  return (
    <span class="line">
      <span class="grow clipped">{memory.text}</span>
      {memory.pinned && <Icon name="pinned" />}
      <span class="strength" title={local(phrases).strength}>
        <span style={{ width: percent(memory.strength) }} />
      </span>
      <span class="share muted small">{percent(memory.strength)}</span>
    </span>
  );
}
