import { isAdmitted, type Role } from '../../bridge/access.ts';
import type { AllowListEdit, FoundChat } from '../../channels/channel.ts';
import { type AccountSummary, IlinkChannel } from '../../channels/ilink/channel.ts';
import { type OptionalChannelId, SECRET_NAMES, type SecretName, secretKey } from '../../channels/optional/secrets.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';

interface ChannelsApi {
  /** Names that are left out keep their value; an empty value deletes it. */
  saveSecrets(channelId: OptionalChannelId, values: Partial<Record<SecretName, string>>): Promise<void>;
  searchChats(channelId: string, query: string): Promise<FoundChat[]>;
  /** Admits it as a guest, unless it is admitted already. */
  addChat(channelId: string, chat: FoundChat): Promise<void>;
  /** The admitted chats that the service's own allow-list keeps from us. */
  missingGrants(channelId: string): Promise<(AllowListEdit & { name: string })[]>;
  hasOwner(channelId: string): Promise<boolean>;
  /** Whoever sends this code in a private chat becomes the channel's owner. */
  issueOwnerCode(channelId: string): Promise<string>;
  /** The iLink accounts. A pasted token has no known user, and so no role. */
  accounts(): Promise<(AccountSummary & { role?: Role })[]>;
  /** Logs one iLink account out. Its sessions and its role are kept. */
  removeAccount(botId: string): Promise<void>;
}

export type ChannelsFeature = StartedFeature<ChannelsApi>;

export function startChannels({ bridge, secrets }: FeatureParts): ChannelsFeature {
  const { channels, contacts, access, closing } = bridge;
  const ilink = channels.get('ilink');
  if (!(ilink instanceof IlinkChannel)) throw new Error('The channel ilink is not the iLink channel.');

  const api: ChannelsApi = {
    async saveSecrets(channelId, values) {
      for (const name of SECRET_NAMES[channelId]) {
        const value = values[name]?.trim();
        if (value) await secrets.set(secretKey(channelId, name), value);
        else if (value === '') await secrets.delete(secretKey(channelId, name));
      }
      channels.get(channelId).reconnect?.();
    },
    searchChats: async (channelId, query) => (await channels.get(channelId).searchChats?.(query.trim(), closing)) ?? [],
    async addChat(channelId, chat) {
      const contact = contacts.ensure(channels.get(channelId).id, chat);
      contacts.update(contact.id, { name: chat.name });
      if (!isAdmitted(access.roleOfChat(contact))) await access.setRole(contact, 'guest');
    },
    async missingGrants(channelId) {
      const channel = channels.get(channelId);
      const admitted = contacts
        .list()
        .filter((each) => each.channel === channelId && isAdmitted(access.roleOfChat(each)));
      const edits = [];
      for (const { chatId, isGroup, name } of admitted) {
        const edit = await channel.missingGrant?.({ chatId, isGroup: isGroup === 1, name }, closing);
        if (edit) edits.push({ ...edit, name });
      }
      return edits;
    },
    hasOwner: async (channelId) => access.ownerOf(channelId) !== undefined,
    issueOwnerCode: async (channelId) => access.issueOwnerCode(channels.get(channelId).id),
    async accounts() {
      await ilink.reload();
      return ilink.accounts().map((account) => ({
        ...account,
        role: account.userId === undefined ? undefined : access.roleOf(ilink.id, account.userId),
      }));
    },
    removeAccount: (botId) => ilink.removeAccount(botId),
  };
  return { api, stop() {} };
}
