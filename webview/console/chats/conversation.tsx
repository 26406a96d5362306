import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ContactView } from '../../../src/app/api.ts';
import { Button, Problem } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useKept, useQuery, useRequest } from '../host.ts';
import { phrases as common, nameOf } from '../phrases.ts';
import { Composer } from './composer.tsx';
import { Details } from './details.tsx';
import { Pending } from './pending.tsx';
import { phrases } from './phrases.ts';
import { earlier, later, LATEST } from './range.ts';
import { useSteadyScroll } from './scroll.ts';
import { Timeline } from './timeline.tsx';

interface ConversationProps {
  sessionId: string;
  contacts: ContactView[];
  onDeleted: () => void;
}

export function Conversation({ sessionId, contacts, onDeleted }: ConversationProps): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const action = useAction();
  const [range, setRange] = useState(LATEST);
  const [showsDetails, setShowsDetails] = useKept('details', false);
  const before = range.ends.at(-1);
  const { value: chat, problem } = useQuery(['transcript', 'sessions', 'contacts'], 'read', sessionId, {
    before,
    count: range.count,
  });
  const { content, onScroll, toEnd } = useSteadyScroll(before === undefined);
  const session = chat?.session;
  const contact = contacts.find(({ id }) => id === session?.contactId);
  const positions = chat?.messages.map(({ position }) => position) ?? [];
  useEffect(() => {
    if (chat === null) onDeleted();
  }, [chat]);

  function showLatest(): void {
    toEnd();
    setRange(LATEST);
  }

  return (
    <div class="conversation">
      {session && (
        <header class="line">
          <h2 class="clipped">{session.title || say.untitled}</h2>
          <span class="grow muted clipped">
            {nameOf(contact)} · {session.projectName || local(common).daily}
          </span>
          <Button
            look="icon"
            icon="device-mobile"
            label={session.current ? say.onPhone : say.switchTo}
            disabled={session.current}
            onClick={() => action.run(() => request('switchTo', sessionId))}
          />
          <Button
            look="icon"
            icon={showsDetails ? 'layout-sidebar-right' : 'layout-sidebar-right-off'}
            label={say.details}
            pressed={showsDetails}
            onClick={() => setShowsDetails(!showsDetails)}
          />
        </header>
      )}
      <div class="thread">
        <div class="scroll" role="log" aria-label={say.messages} tabIndex={0} onScroll={onScroll}>
          <div class="timeline" ref={content}>
            {chat?.hasEarlier && (
              <div class="pager">
                <Button look="link" label={say.earlier} onClick={() => setRange(earlier(range, positions))} />
              </div>
            )}
            {chat && <Timeline chat={chat} sender={nameOf(contact)} />}
            {chat && before === undefined && <Pending chat={chat} />}
            {before !== undefined && (
              <div class="pager">
                <Button look="link" label={say.later} onClick={() => setRange(later(range))} />
                <Button look="link" label={say.latest} onClick={showLatest} />
              </div>
            )}
            <Problem text={problem ?? action.problem} />
          </div>
        </div>
        {session && <Composer session={session} isOwner={contact?.role === 'owner'} onSent={showLatest} />}
      </div>
      {session && showsDetails && <Details session={session} />}
    </div>
  );
}
