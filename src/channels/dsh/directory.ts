import type { Clock } from '../../base/clock.ts';
import type { FoundChat } from '../channel.ts';
import { asFields, asId, asText, type Fields } from '../ilink/wire.ts';
import { asRows } from '../optional/json.ts';
import { Lookups } from '../optional/lookups.ts';
import { type DshApi, RefusalError } from './api.ts';

export interface Conversation {
  id: string;
  isGroup: boolean;
  name?: string;
}

/** The conversations and their members. The bridge knows a private chat by its member's id, not by its own. */
export class Directory {
  readonly #api: DshApi;
  readonly #conversations: Lookups<Conversation[]>;
  readonly #members: Lookups<Fields[]>;

  constructor(api: DshApi, clock: Clock) {
    this.#api = api;
    this.#conversations = new Lookups(clock);
    this.#members = new Lookups(clock);
  }

  list(signal: AbortSignal, suffices: (known: Conversation[]) => boolean = () => false): Promise<Conversation[]> {
    const look = async (): Promise<Conversation[]> =>
      asRows((await this.#api.read('/conversations', signal)).conversations).flatMap((row) => {
        const id = asId(row.id);
        return id ? { id, isGroup: row.type !== 'dm', name: asText(row.name) } : [];
      });
    return this.#conversations.get('all', look, suffices);
  }

  /** One that is not listed counts as a group, which is the side that grants less. */
  async conversation(id: string, signal: AbortSignal): Promise<Conversation> {
    const all = await this.list(signal, (known) => known.some((each) => each.id === id));
    return all.find((each) => each.id === id) ?? { id, isGroup: !id.startsWith('dm:') };
  }

  /** Empty when the server will not tell. */
  async members(convId: string, signal: AbortSignal, wanted?: string): Promise<Fields[]> {
    const look = async (): Promise<Fields[]> => {
      const data = await this.#api.call(`/conversations/${encodeURIComponent(convId)}/members`, signal);
      return asRows(asFields(data)?.members ?? data);
    };
    try {
      return await this.#members.get(convId, look, (known) => !wanted || known.some(({ id }) => asId(id) === wanted));
    } catch (error) {
      if (error instanceof RefusalError) return [];
      throw error;
    }
  }

  async chats(ownId: string, signal: AbortSignal): Promise<(FoundChat & { convId: string })[]> {
    const chats = [];
    for (const { id: convId, isGroup, name } of await this.list(signal)) {
      const peer = isGroup ? undefined : (await this.members(convId, signal)).find(({ id }) => asId(id) !== ownId);
      const chatId = isGroup ? convId : asId(peer?.id);
      if (chatId) chats.push({ convId, chatId, isGroup, name: asText(peer?.displayName) ?? name ?? chatId });
    }
    return chats;
  }
}
