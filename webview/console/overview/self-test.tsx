import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Form, Problem, StateIcon } from '../../shared/controls.tsx';
import { formatNumber, language, local } from '../../shared/language.ts';
import { type Answer, useAction, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';

const TONES = { passed: 'good', failed: 'bad', skipped: 'quiet' } as const;

export function SelfTest(): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const test = useAction();
  const copy = useAction();
  const [text, setText] = useState('');
  const [report, setReport] = useState<Answer<'selfTest'>>();
  const [isCopied, setCopied] = useState(false);

  function start(): void {
    if (test.isBusy) return;
    setReport(undefined);
    setCopied(false);
    test.run(async () => setReport(await request('selfTest', text, language())));
  }

  return (
    <section class="stack" aria-label={say.selfTest}>
      <div>
        <h2>{say.selfTest}</h2>
        <p class="muted">{say.selfTestHint}</p>
      </div>
      <Form class="actions" onSubmit={start}>
        <input
          class="grow"
          aria-label={say.testMessage}
          placeholder={say.testMessage}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button look="primary" label={test.isBusy ? say.running : say.run} />
      </Form>
      <Problem text={test.problem ?? copy.problem} />
      {report && (
        <div class="stack" role="status">
          <strong>{report.verdict}</strong>
          <ul class="states">
            {report.steps.map(({ id, name, outcome, detail, ms }) => (
              <li key={id}>
                <StateIcon tone={TONES[outcome]} />
                <span>{name}</span>
                <span class="muted">{outcome !== 'skipped' && `${formatNumber(Math.round(ms))} ms`}</span>
                <p class="muted">{detail}</p>
              </li>
            ))}
          </ul>
          {report.preview && <blockquote class="verbatim">{report.preview}</blockquote>}
        </div>
      )}
      <div class="actions">
        <Button
          look="link"
          icon="copy"
          label={say.copy}
          onClick={() => copy.run(() => request('copyDiagnostics').then(() => setCopied(true)))}
        />
        <span class="muted" aria-live="polite">
          {isCopied && say.copied}
        </span>
      </div>
    </section>
  );
}
