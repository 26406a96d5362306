import type { OptionalChannelId } from '../../channels/optional/secrets.ts';

const NAMES: Readonly<Record<OptionalChannelId, string>> = {
  'wechat-ai': 'wechat-ai',
  'reader-hook': 'Reader + Hook',
  dsh: 'DSH Chat',
};

/** Undefined for iLink, which users know simply as WeChat. */
export function channelName(id: OptionalChannelId): string;
export function channelName(id: string): string | undefined;
export function channelName(id: string): string | undefined {
  return NAMES[id as OptionalChannelId];
}

/** WeChat tells no nicknames, so the owner goes by "You" in place of a long id, and has a chat on each channel. */
export function ownerName(you: string, channelId: string): string {
  const channel = channelName(channelId);
  return channel ? `${you} (${channel})` : you;
}
