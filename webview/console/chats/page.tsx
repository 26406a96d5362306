import './chats.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { shortTime } from '../../../src/text/local-time.ts';
import { Choices } from '../../shared/choices.tsx';
import { Button, Empty, Icon, Problem, Search, StateIcon } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useKept, useQuery } from '../host.ts';
import { phrases as common, nameOf } from '../phrases.ts';
import { Conversation } from './conversation.tsx';
import { phrases } from './phrases.ts';

const PAGE_SESSIONS = 100;

export function Chats(): JSX.Element {
  const say = local(phrases);
  const [keyword, setKeyword] = useState('');
  const [limit, setLimit] = useState(PAGE_SESSIONS);
  const [selected, setSelected] = useKept('session', '');
  const { value: sessions, problem } = useQuery(['sessions', 'contacts'], 'sessions', keyword, limit);
  const { value: contacts = [] } = useQuery(['contacts'], 'contacts');
  // Chosen once: a session that comes to the top must not take the place of the one being typed in.
  useEffect(() => {
    if (!selected && sessions?.[0]) setSelected(sessions[0].id);
  }, [sessions]);

  if (!sessions) return <Problem text={problem} />;
  if (sessions.length === 0 && !keyword && !selected) return <Empty icon="comment-discussion" text={say.none} />;
  const items = sessions.map(({ id, title, contactId, projectName, usedAt, busy, current, archived }) => {
    const contact = nameOf(contacts.find((each) => each.id === contactId));
    const place = [contact, projectName || local(common).daily, archived && say.archived].filter(Boolean);
    const content = (
      <>
        <span class="line">
          <span class="grow clipped">{title || say.untitled}</span>
          {busy && <StateIcon tone="busy" />}
          {current && (
            <span title={say.onPhone}>
              <Icon name="device-mobile" />
            </span>
          )}
        </span>
        <span class="line muted small">
          <span class="grow clipped">{place.join(' · ')}</span>
          {shortTime(usedAt, Date.now())}
        </span>
      </>
    );
    return { id, content };
  });
  return (
    <div class="split">
      <nav class="side">
        <Search label={say.search} value={keyword} onInput={setKeyword} />
        <div class="scroll">
          <Choices kind="list" label={say.sessions} items={items} selected={selected} onSelect={setSelected} />
          {sessions.length === 0 && <p class="muted note">{say.noMatch}</p>}
          {sessions.length === limit && (
            <Button look="link" label={local(common).showMore} onClick={() => setLimit(limit + PAGE_SESSIONS)} />
          )}
        </div>
      </nav>
      {selected && (
        <Conversation
          key={selected}
          sessionId={selected}
          contacts={contacts}
          onDeleted={() => setSelected(sessions.find(({ id }) => id !== selected)?.id ?? '')}
        />
      )}
    </div>
  );
}
