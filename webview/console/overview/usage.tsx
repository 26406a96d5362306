import type { JSX } from 'preact';
import { formatDate, formatNumber, local } from '../../shared/language.ts';
import { useQuery } from '../host.ts';
import { phrases } from './phrases.ts';

interface Bar {
  day: string;
  amount: number;
}

export function Usage(): JSX.Element {
  const say = local(phrases);
  const { value: days = [] } = useQuery(['state'], 'usage');
  return (
    <section aria-label={say.usage}>
      <h2>{say.usage}</h2>
      <div class="columns">
        <Chart title={say.messages} bars={days.map(({ day, messages }) => ({ day, amount: messages }))} />
        <Chart
          title={say.tokens}
          bars={days.map(({ day, inputTokens, outputTokens }) => ({ day, amount: inputTokens + outputTokens }))}
        />
      </div>
    </section>
  );
}

function Chart({ title, bars }: { title: string; bars: Bar[] }): JSX.Element {
  const total = bars.reduce((sum, { amount }) => sum + amount, 0);
  const peak = Math.max(1, ...bars.map(({ amount }) => amount));
  const dateOf = (bar: Bar | undefined): string =>
    bar ? formatDate(Date.parse(`${bar.day}T12:00`), { month: 'short', day: 'numeric' }) : '';
  return (
    <figure class="chart">
      <figcaption>
        <strong>{formatNumber(total, 'compact')}</strong>
        <span class="grow">{title}</span>
        <span class="muted">{local(phrases).today(formatNumber(bars.at(-1)?.amount ?? 0, 'compact'))}</span>
      </figcaption>
      <ol class="bars" aria-label={title}>
        {bars.map((bar) => (
          <li key={bar.day} title={`${dateOf(bar)}: ${formatNumber(bar.amount)}`}>
            {bar.amount > 0 && <span style={{ height: `${(100 * bar.amount) / peak}%` }} />}
          </li>
        ))}
      </ol>
      <div class="axis" aria-hidden="true">
        <span>{dateOf(bars[0])}</span>
        <span>{dateOf(bars.at(-1))}</span>
      </div>
    </figure>
  );
}
