import type { JSX } from 'preact';
import type { ChatView } from '../../../src/app/console/chats.ts';
import { Button, Icon, Problem, StateIcon } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useQuery, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';

/** What is not in the history yet: the turn at work, its approvals, and the messages behind it. */
export function Pending({ chat }: { chat: ChatView }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { session, messages, queued, failure } = chat;
  const { value: state } = useQuery(['state'], 'state');
  const approvals = state?.approvals.filter(({ sessionId }) => sessionId === session.id) ?? [];
  return (
    <div class="pending stack">
      {messages.length + queued.length === 0 && !session.busy && <p class="muted">{say.empty}</p>}
      {approvals.map(({ id, subject }) => (
        <div key={id} class="card stack">
          <strong>{say.approval}</strong>
          <pre>{subject}</pre>
          <div class="actions">
            <Button look="primary" label={say.review} onClick={() => run(() => request('reviewApproval', id))} />
          </div>
        </div>
      ))}
      {session.busy && approvals.length === 0 && (
        <p class="line muted">
          <StateIcon tone="busy" />
          {say.working}
        </p>
      )}
      {queued.map(({ id, text }) => (
        <p key={id} class="line muted">
          <Icon name="watch" />
          <span>{say.queued}</span>
          <span class="clipped">{text}</span>
        </p>
      ))}
      <Problem text={problem ?? failure} />
    </div>
  );
}
