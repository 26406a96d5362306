import type { BridgeState } from '../../app/api.ts';
import type { ChannelStatus } from '../../channels/channel.ts';

export type Connection = ChannelStatus | { state: 'starting' | 'paused' } | { state: 'failed'; cause: string };

const MOST_TELLING_FIRST = ['expired', 'retrying', 'connecting', 'connected', 'logged-out'] as const;

/** One word for all channels. Its `state` is also the context key `wechat.connection`. */
export function connectionOf(bridge: { state: BridgeState | undefined; failure: string | undefined }): Connection {
  if (bridge.failure !== undefined) return { state: 'failed', cause: bridge.failure };
  if (!bridge.state) return { state: 'starting' };
  if (bridge.state.paused) return { state: 'paused' };
  const statuses = bridge.state.channels.map(({ status }) => status);
  const [telling] = MOST_TELLING_FIRST.flatMap((wanted) => statuses.filter(({ state }) => state === wanted));
  if (telling && telling.state !== 'connecting') return telling;
  // A channel starts out connecting, before it knows whether there is a login.
  return { state: bridge.state.account.loggedIn ? 'connecting' : 'logged-out' };
}
