import './overview.css';
import type { JSX } from 'preact';
import { Problem } from '../../shared/controls.tsx';
import { useQuery } from '../host.ts';
import { Account } from './account.tsx';
import { Health } from './health.tsx';
import { Replies } from './replies.tsx';
import { SelfTest } from './self-test.tsx';
import { Usage } from './usage.tsx';

export function Overview(): JSX.Element {
  const { value: state, problem } = useQuery(['state'], 'state');
  return (
    <div class="scroll">
      <div class="overview">
        <Problem text={problem} />
        {state && (
          <>
            <Account state={state} />
            <Health state={state} />
            <Usage />
            <div class="columns">
              <Replies />
              <SelfTest />
            </div>
          </>
        )}
      </div>
    </div>
  );
}
