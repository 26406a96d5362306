import type { JSX } from 'preact';
import type { BridgeState } from '../../../src/app/api.ts';
import type { ChannelStatus } from '../../../src/channels/channel.ts';
import { channelName } from '../../../src/editor/shared/channel-names.ts';
import { phrases as modelPhrases } from '../../../src/models/phrases.ts';
import { StateIcon, type Tone } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useQuery } from '../host.ts';
import { phrases } from './phrases.ts';

const CHANNEL_TONES: Record<ChannelStatus['state'], Tone> = {
  off: 'quiet',
  'logged-out': 'quiet',
  connecting: 'busy',
  connected: 'good',
  expired: 'bad',
  retrying: 'warning',
};
const MODEL_TONES = { untried: 'quiet', working: 'good', failing: 'bad' } as const;
const AGENT_TONES = { idle: 'good', working: 'busy', missing: 'bad' } as const;

interface Row {
  name: string;
  tone: Tone;
  state: string;
  cause?: string;
}

export function Health({ state }: { state: BridgeState }): JSX.Element {
  const say = local(phrases);
  const { value: health = [] } = useQuery(['state', 'settings'], 'modelHealth');
  const { value: agentStates = [] } = useQuery(['state', 'settings'], 'agentStates');
  const channels = state.channels
    .filter(({ id, status }) => id === 'ilink' || status.state !== 'off')
    .map(({ id, status }) => ({
      name: channelName(id) ?? say.wechat,
      tone: CHANNEL_TONES[status.state],
      state: say.channelStates[status.state],
      cause: 'cause' in status ? status.cause : undefined,
    }));
  const models = health.map((model) => ({
    name: model.ref,
    tone: MODEL_TONES[model.state],
    state: say.modelStates[model.state],
    cause: 'fault' in model ? local(modelPhrases)[model.fault](model.ref, '') : undefined,
  }));
  const agents = agentStates.map((agent) => ({
    name: agent.name || say.builtIn,
    tone: AGENT_TONES[agent.state],
    state: say.agentStates[agent.state],
  }));
  return (
    <div class="columns health">
      <States title={say.channels} rows={channels} />
      <States title={say.models} rows={models} whenEmpty={state.model ? undefined : say.noModel} />
      <States title={say.agents} rows={agents} />
    </div>
  );
}

function States({ title, rows, whenEmpty }: { title: string; rows: Row[]; whenEmpty?: string }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {rows.length === 0 && <p class="muted">{whenEmpty}</p>}
      <ul class="states">
        {rows.map(({ name, tone, state, cause }) => (
          <li key={name}>
            <StateIcon tone={tone} />
            <span>{name}</span>
            <span class="muted">{state}</span>
            {cause && <p class="muted">{cause}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
