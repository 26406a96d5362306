import type { JSX } from 'preact';
import type { ChatView } from '../../../src/app/console/chats.ts';
import type { Send } from '../../../src/app/console/sends.ts';
import type { Message, ToolStep } from '../../../src/app/console/timeline.ts';
import { shortTime } from '../../../src/text/local-time.ts';
import { Icon } from '../../shared/controls.tsx';
import { formatNumber, local } from '../../shared/language.ts';
import { Markdown } from '../../shared/markdown.tsx';
import { useQuery } from '../host.ts';
import { phrases } from './phrases.ts';

const SEND_ICONS = { sent: 'check', unconfirmed: 'question', sending: 'arrow-up', held: 'history' };
const STEP_ICONS = { running: 'loading codicon-modifier-spin', unfinished: 'dash', failed: 'error', done: 'check' };

/** The messages in their stored order, each followed by what went to the chat before the next. */
export function Timeline({ chat, sender }: { chat: ChatView; sender: string }): JSX.Element {
  const { messages, sends, session } = chat;
  const placed = Map.groupBy(sends, ({ at = Infinity }) => messages.findLastIndex((message) => message.at <= at));
  const receipts = (index: number): JSX.Element[] =>
    (placed.get(index) ?? []).map((send) => <Receipt key={send.id} send={send} />);
  return (
    <>
      {receipts(-1)}
      {messages.map((message, index) => (
        <article key={message.position} class={message.type}>
          {messages[index - 1]?.type === 'assistant' && message.type === 'assistant' ? null : (
            <Byline message={message} sender={sender} />
          )}
          {message.type === 'user' ? (
            <Said message={message} sessionId={session.id} />
          ) : (
            <Answered message={message} isLive={session.busy && index === messages.length - 1} />
          )}
          {receipts(index)}
        </article>
      ))}
    </>
  );
}

function Byline({ message, sender }: { message: Message; sender: string }): JSX.Element {
  return (
    <h3 class="line">
      <Icon name={message.type === 'user' ? 'account' : 'sparkle'} />
      <span class="clipped">{message.type === 'user' ? (message.speaker ?? sender) : message.model}</span>
      <time class="muted small">{shortTime(message.at, Date.now())}</time>
    </h3>
  );
}

function Said({ message, sessionId }: { message: Message & { type: 'user' }; sessionId: string }): JSX.Element {
  return (
    <div class="said">
      {message.quote && <blockquote class="verbatim muted">{message.quote}</blockquote>}
      {message.text && <p class="verbatim">{message.text}</p>}
      {message.files.map(({ kind, name }) =>
        kind === 'image' ? <Picture key={name} sessionId={sessionId} name={name} /> : <File key={name} name={name} />,
      )}
    </div>
  );
}

function Picture({ sessionId, name }: { sessionId: string; name: string }): JSX.Element {
  const { value: address } = useQuery([], 'picture', sessionId, name);
  return address ? <img src={address} alt={name} /> : <File name={name} />;
}

function File({ name }: { name: string }): JSX.Element {
  return (
    <p class="line">
      <Icon name="file" />
      {name}
    </p>
  );
}

function Answered({ message, isLive }: { message: Message & { type: 'assistant' }; isLive: boolean }): JSX.Element {
  const { text, steps, usage } = message;
  const tokens = usage && local(phrases).tokens(formatNumber(usage.inputTokens + usage.outputTokens));
  return (
    <div title={tokens}>
      {text && <Markdown text={text} />}
      {steps.map((step, index) => (
        <Step key={index} step={step} isLive={isLive} />
      ))}
    </div>
  );
}

function Step({ step, isLive }: { step: ToolStep; isLive: boolean }): JSX.Element {
  const ended = step.failed ? 'failed' : 'done';
  const open = isLive ? 'running' : 'unfinished';
  const state = step.result === undefined ? open : ended;
  // The first text among the arguments is the path, command or query. They may be cut short, so they are not parsed.
  const subject = /:\s*"((?:[^"\\]|\\.)*)/.exec(step.arguments)?.[1];
  return (
    <details class={`step ${state}`}>
      <summary class="line">
        <span role="img" aria-label={local(phrases).steps[state]}>
          <Icon name={STEP_ICONS[state]} />
        </span>
        <span>{step.name}</span>
        <code class="clipped">{subject}</code>
      </summary>
      <pre>{step.arguments}</pre>
      {step.result && <pre>{step.result}</pre>}
    </details>
  );
}

function Receipt({ send }: { send: Send }): JSX.Element {
  return (
    <details class={`receipt ${send.state}`}>
      <summary class="line small">
        <Icon name={SEND_ICONS[send.state]} />
        <span>{local(phrases).sends[send.state]}</span>
        <span class="muted clipped">{send.text}</span>
      </summary>
      <blockquote class="verbatim">{send.text}</blockquote>
    </details>
  );
}
