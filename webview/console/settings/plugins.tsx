import type { JSX } from 'preact';
import { Button, Problem, StateIcon } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useQuery, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';

const TONES = { off: 'quiet', idle: 'quiet', starting: 'busy', ready: 'good', failed: 'bad' } as const;

export function PluginStates(): JSX.Element | null {
  const say = local(phrases).plugins;
  const request = useRequest();
  const { run, problem } = useAction();
  const { value: plugins = [] } = useQuery(['plugins', 'settings'], 'plugins');
  if (plugins.length === 0) return null;
  return (
    <section class="field" aria-label={say.title}>
      <h3>{say.title}</h3>
      <ul class="states">
        {plugins.map(({ kind, id, name, description, state, failure }) => (
          <li key={`${kind} ${id}`}>
            <StateIcon tone={TONES[state]} />
            <span>{name}</span>
            <span class="line muted">
              {say.states[state]}
              {state === 'failed' && (
                <Button look="link" label={say.restart} onClick={() => run(() => request('restart', kind, id))} />
              )}
            </span>
            <p class="muted">{failure ?? description}</p>
          </li>
        ))}
      </ul>
      <Problem text={problem} />
    </section>
  );
}
