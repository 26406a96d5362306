import type { JSX } from 'preact';
import type { SessionRow } from '../../../src/app/console/chats.ts';
import { Button, Form, Problem } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useKept, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';

interface ComposerProps {
  session: SessionRow;
  isOwner: boolean;
  onSent: () => void;
}

export function Composer({ session, isOwner, onSent }: ComposerProps): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, isBusy, problem } = useAction();
  const [draft, setDraft] = useKept(`draft ${session.id}`, '');
  const canSubmit = draft.trim() !== '' && !isBusy;

  function submit(how: 'ask' | 'send'): void {
    if (!canSubmit) return;
    run(async () => {
      await request(how, session.id, draft);
      setDraft('');
      onSent();
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While an input method is composing, Enter picks its candidate.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit('ask');
  }

  return (
    <Form class="composer stack" onSubmit={() => submit('ask')}>
      <Problem text={problem} />
      <textarea
        aria-label={say.message}
        placeholder={isOwner ? say.placeholder : say.sharedPlaceholder}
        readOnly={isBusy}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="line">
        <span class="grow muted small clipped">{say.keys}</span>
        {session.busy && (
          <Button icon="debug-stop" label={say.stop} onClick={() => run(() => request('stop', session.id))} />
        )}
        <Button label={isOwner ? say.sendToPhone : say.send} disabled={!canSubmit} onClick={() => submit('send')} />
        <Button look="primary" label={say.ask} disabled={!canSubmit} />
      </div>
    </Form>
  );
}
