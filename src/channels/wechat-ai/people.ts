import type { FoundChat, InboundMessage, Sender } from '../channel.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { Lookups } from '../optional/lookups.ts';
import { mentions } from '../optional/mentions.ts';
import { isChatroom } from '../optional/wechat.ts';
import { type Mcp, ToolError } from './mcp.ts';
import { stampOf } from './messages.ts';

const MAX_SEARCH_RESULTS = 100;

export interface Chat extends Pick<InboundMessage, 'chatId' | 'isGroup' | 'chatName'> {
  contact: Fields;
}

export function chatOf(contact: Fields): Chat | undefined {
  const chatId = asText(contact.username);
  if (chatId === undefined) return undefined;
  const isGroup = contact.is_chatroom === true || isChatroom(chatId);
  return { chatId, isGroup, chatName: asText(contact.display_name) ?? asText(contact.nick_name), contact };
}

/** Who is who. Where the server cannot tell, a message goes on with the names that are known. */
export class People {
  readonly #mcp: Mcp;
  readonly #parts: ChannelParts;
  readonly #lookups: Lookups<Fields[]>;

  constructor(mcp: Mcp, parts: ChannelParts) {
    this.#mcp = mcp;
    this.#parts = parts;
    this.#lookups = new Lookups(parts.clock);
  }

  async search(query: string, signal: AbortSignal): Promise<FoundChat[]> {
    const chats = (await this.#contacts(query, signal)).flatMap((contact) => chatOf(contact) ?? []);
    return chats.map(({ chatId, isGroup, chatName }) => ({ chatId, isGroup, name: chatName ?? chatId }));
  }

  async senderOf(row: Fields, { chatId, isGroup, contact }: Chat, signal: AbortSignal): Promise<Sender> {
    if (!isGroup) return { id: chatId, ...namesOf(contact) };
    const id = asText(row.sender_username);
    const groupNickname = asText(row.sender_display);
    // A common id would share one memory among all such senders, and anyone can take another's name.
    if (id === undefined) return { id: `unknown:${stampOf(row).id}`, unidentified: true, groupNickname };
    const member = (await this.#members(chatId, signal, id)).find(({ username }) => username === id);
    return { id, groupNickname, ...namesOf(member) };
  }

  async isMentioned(ownId: string, words: string, chat: Chat, signal: AbortSignal): Promise<boolean> {
    if (!/[@＠]/.test(words)) return false;
    const members = chat.isGroup ? await this.#members(chat.chatId, signal) : [];
    const profiles = await this.#look('self', () => this.#ownProfiles(ownId, signal));
    const own = [...profiles, ...members.filter(({ username }) => username === ownId)].flatMap((each) =>
      [each.display_name, each.nick_name, each.remark, each.alias, each.nickname].map(asText),
    );
    const others = members.filter(({ username }) => username !== ownId).map((each) => asText(each.display_name));
    return mentions(words, [...own, ...this.#parts.settings.get('channels.ownNames')], others);
  }

  /** The server types the name into the @ menu, which picks the wrong member when another's name starts the same. */
  async atName(chatId: string, { id, groupNickname }: Sender, signal: AbortSignal): Promise<string | undefined> {
    const members = await this.#members(chatId, signal, id);
    const name = groupNickname ?? asText(members.find(({ username }) => username === id)?.display_name);
    if (name === undefined || members.length === 0) return undefined;
    const others = members.filter(({ username }) => username !== id).map((each) => asText(each.display_name));
    return others.some((other) => other?.toLowerCase().startsWith(name.toLowerCase())) ? undefined : name;
  }

  #contacts(query: string, signal: AbortSignal): Promise<Fields[]> {
    return this.#mcp.list('search_contacts', { query, limit: MAX_SEARCH_RESULTS }, 'contacts', signal);
  }

  async #ownProfiles(ownId: string, signal: AbortSignal): Promise<Fields[]> {
    const { payload } = await this.#mcp.call('get_wechat_user_info', {}, signal);
    return [payload, ...(await this.#contacts(ownId, signal)).filter(({ username }) => username === ownId)];
  }

  #members(chatId: string, signal: AbortSignal, wanted?: string): Promise<Fields[]> {
    return this.#look(
      chatId,
      () => this.#mcp.list('query_room_member_list', { room_name: chatId }, 'members', signal),
      (members) => wanted === undefined || members.some(({ username }) => username === wanted),
    );
  }

  async #look(...lookup: Parameters<Lookups<Fields[]>['get']>): Promise<Fields[]> {
    try {
      return await this.#lookups.get(...lookup);
    } catch (error) {
      if (error instanceof ToolError) return [];
      throw error;
    }
  }
}

function namesOf(contact: Fields = {}): Pick<Sender, 'nickname' | 'remark'> {
  return { nickname: asText(contact.nick_name), remark: asText(contact.remark) };
}
