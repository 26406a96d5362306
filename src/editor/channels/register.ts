import type { FeatureContext } from '../feature.ts';
import { manageAccounts } from './accounts.ts';
import { addChat, checkAllowList, showOwnerCode } from './chats.ts';
import { setUpChannel } from './set-up.ts';

export function registerChannels(context: FeatureContext): void {
  context.command('wechat.setUpChannel', () => setUpChannel(context));
  context.command('wechat.addChat', (channelId?: unknown) => addChat(context, channelId));
  context.command('wechat.showOwnerCode', (channelId?: unknown) => showOwnerCode(context, channelId));
  context.command('wechat.checkAllowList', () => checkAllowList(context));
  context.command('wechat.manageAccounts', () => manageAccounts(context));
}
