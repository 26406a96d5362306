import type { JSX } from 'preact';
import type { SessionRow } from '../../../src/app/console/chats.ts';
import type { Summary } from '../../../src/app/console/summary.ts';
import { Button, Form, Problem } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useKept, useQuery, useRequest } from '../host.ts';
import { phrases as common } from '../phrases.ts';
import { Field } from '../settings/field.tsx';
import { useOptions } from '../settings/options.ts';
import { phrases } from './phrases.ts';

export function Details({ session }: { session: SessionRow }): JSX.Element {
  return (
    <aside class="details scroll" aria-label={local(phrases).details}>
      <SummaryEditor sessionId={session.id} />
      <ChatSettings contactId={session.contactId} />
    </aside>
  );
}

function SummaryEditor({ sessionId }: { sessionId: string }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { value: stored } = useQuery(['transcript'], 'summary', sessionId);
  const [edited, setEdited] = useKept<Summary | false>(`summary ${sessionId}`, false);
  const summary = edited || stored;
  const save = (): void =>
    run(async () => edited && request('editSummary', sessionId, edited).then(() => setEdited(false)));
  return (
    <Form class="stack" onSubmit={save}>
      <div>
        <h2>{say.summary}</h2>
        <p class="muted">{summary ? say.summaryHint : say.noSummary}</p>
      </div>
      {summary && (
        <textarea
          aria-label={say.summary}
          value={summary.text}
          onInput={(event) => setEdited({ at: summary.at, text: event.currentTarget.value })}
        />
      )}
      <Problem text={edited ? problem : undefined} />
      {edited && (
        <div class="actions">
          <Button look="primary" label={local(common).save} />
          <Button label={local(common).cancel} onClick={() => setEdited(false)} />
        </div>
      )}
    </Form>
  );
}

function ChatSettings({ contactId }: { contactId: string }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const optionsOf = useOptions();
  const { value: fields = [] } = useQuery(['settings'], 'settings');
  const { value: chosen = [], problem } = useQuery(['contacts', 'settings'], 'chatSettings', contactId);
  return (
    <section aria-label={say.chatSettings}>
      <h2>{say.chatSettings}</h2>
      <p class="muted">{say.chatSettingsHint}</p>
      <Problem text={problem} />
      {chosen.map(({ key, value, overridden }) => {
        const field = fields.find((each) => each.key === key);
        return (
          field && (
            <Field
              key={key}
              field={{ ...field, value, isModified: overridden, problem: undefined }}
              options={optionsOf(key)}
              save={(next) => request('setChatSetting', contactId, key, next)}
              reset={() => request('resetChatSetting', contactId, key)}
            />
          )
        );
      })}
    </section>
  );
}
