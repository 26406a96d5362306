import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BridgeState } from '../../../src/app/api.ts';
import { Button, Form, Problem, StateIcon, type Tone } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useQuery, useRequest } from '../host.ts';
import { phrases as common } from '../phrases.ts';
import { phrases } from './phrases.ts';

const ENDED_STEPS = ['confirmed', 'already-bound', 'cancelled'];

export function Account({ state }: { state: BridgeState }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { login, newcomer, ownerCode, loggedIn } = state.account;
  if ((login && !ENDED_STEPS.includes(login.step)) || newcomer || ownerCode) return <Login newcomer={newcomer} />;

  const isExpired = state.channels.some(({ id, status }) => id === 'ilink' && status.state === 'expired');
  const mustLogIn = !loggedIn || isExpired;
  const [tone, heading, detail] = ((): [Tone, string, string] => {
    if (state.paused) return ['warning', say.paused, say.pausedHint];
    if (mustLogIn) return isExpired ? ['bad', say.expired, say.scanHint] : ['quiet', say.loggedOut, say.scanHint];
    return state.model
      ? ['good', say.loggedIn, say.working(state.runningTurns)]
      : ['warning', say.loggedIn, say.needsModel];
  })();
  return (
    <header class="account">
      <StateIcon tone={tone} />
      <div class="grow">
        <h1>{heading}</h1>
        <p class="muted">{detail}</p>
        <Problem text={problem} />
      </div>
      <div class="actions">
        {state.paused && (
          <Button look="primary" label={say.resume} onClick={() => run(() => request('setSetting', 'enabled', true))} />
        )}
        {mustLogIn && <Button look="primary" label={say.logIn} onClick={() => run(() => request('logIn'))} />}
        {!state.model && (
          <Button
            look={mustLogIn ? 'secondary' : 'primary'}
            label={say.setUpModel}
            onClick={() => run(() => request('setUpModel'))}
          />
        )}
        {!mustLogIn && <Button label={say.logOut} onClick={() => run(() => request('logOut'))} />}
      </div>
    </header>
  );
}

function Login({ newcomer }: { newcomer: string | undefined }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { value: view } = useQuery(['state'], 'login');
  const [pin, setPin] = useState('');
  const settle = (choice: 'owner' | 'guest' | 'discard') => () => run(() => request('settleNewcomer', choice));
  const cancel = newcomer ? settle('discard') : () => run(() => request('cancelLogin'));

  function submitPin(): void {
    run(() => request('submitPin', pin.normalize('NFKC').replace(/\s/g, '')));
    setPin('');
  }

  return (
    <header class="account" aria-live="polite">
      {view?.qr && <img class="qr" src={view.qr.image} alt={view.qr.description} />}
      {view?.isWaiting && <StateIcon tone="busy" />}
      <div class="grow stack">
        <h1>{view?.heading}</h1>
        <p class="muted">{newcomer ? say.newcomer(newcomer) : view?.detail}</p>
        {view?.ownerCode && <output>{view.ownerCode}</output>}
        <Problem text={problem ?? view?.warning} />
        <Form class="actions" onSubmit={submitPin}>
          {view?.pin && (
            <>
              <input
                aria-label={view.pin.label}
                inputMode="numeric"
                value={pin}
                onInput={(event) => setPin(event.currentTarget.value)}
              />
              <Button look="primary" label={view.pin.submit} disabled={!pin} />
            </>
          )}
          {view?.button?.request === 'scanAgain' && (
            <Button look="primary" label={view.button.label} onClick={() => run(() => request('logIn'))} />
          )}
          {newcomer && <Button label={say.admitAsGuest} onClick={settle('guest')} />}
          {newcomer && <Button label={say.makeOwner} onClick={settle('owner')} />}
          {!view?.ownerCode && <Button label={local(common).cancel} onClick={cancel} />}
        </Form>
      </div>
    </header>
  );
}
