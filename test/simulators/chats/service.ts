import type { ServerResponse } from 'node:http';
import { type Clock, systemClock } from '../../../src/base/clock.ts';
import type { Exchange } from '../loopback.ts';
import { type Bubble, Chat, type Member } from './chat.ts';

export interface ServiceOptions {
  clock?: Clock;
}

/** What the simulators of wechat-ai, Reader + Hook and DSH Chat have in common. */
export abstract class ChatService {
  abstract readonly channelId: string;
  /** Switches the channel on and points it here. Keys lack `wechat.`. */
  abstract readonly settings: Record<string, unknown>;
  /** As `api.channels.saveSecrets` takes them. */
  abstract readonly secrets: Record<string, string>;
  /** The account that the bridge speaks as. */
  readonly self: Member = { id: 'wxid_bridge', nickname: 'Helper' };
  readonly clock: Clock;
  readonly chats = new Map<string, Chat>();
  /** Breaches of the protocol. A test should end with none. */
  readonly violations: string[] = [];
  /** While set, every request gets HTTP 503. */
  down = false;
  /** While set, every request is redirected there. */
  redirectTo: string | undefined;
  /** The next send is shown in the chat, and then its connection is cut. */
  loseNextReceipt = false;
  #seq = 0;

  constructor({ clock = systemClock }: ServiceOptions) {
    this.clock = clock;
  }

  member(nickname: string, more: Partial<Member> = {}): Member {
    return { id: `wxid_${nickname.toLowerCase()}`, nickname, ...more };
  }

  /** The same name gives the same group. */
  group(name: string, members: Member[] = []) {
    const known = [...this.chats.values()].find((chat) => chat.isGroup && chat.name === name);
    return known ?? this.#open({ id: this.groupId(1000 + this.chats.size), name, isGroup: true }, members);
  }

  direct(member: Member) {
    const chat = { id: member.id, name: member.remark ?? member.nickname, isGroup: false };
    return this.chats.get(member.id) ?? this.#open(chat, [member]);
  }

  nextSeq() {
    return ++this.#seq;
  }

  /** Called for every new bubble, from either side. */
  posted(_chat: Chat, _bubble: Bubble) {}

  abstract close(): Promise<void>;

  protected groupId(number: number) {
    return `${number}@chatroom`;
  }

  /** Answers in place of the service while it is down or has moved. */
  protected intercepts({ response }: Exchange) {
    if (this.redirectTo) response.writeHead(307, { location: this.redirectTo }).end();
    else if (this.down) response.writeHead(503).end();
    return response.headersSent;
  }

  protected losesReceipt(response: ServerResponse) {
    if (!this.loseNextReceipt) return false;
    this.loseNextReceipt = false;
    response.destroy();
    return true;
  }

  protected demand(condition: unknown, violation: string) {
    if (!condition) this.violations.push(violation);
    return Boolean(condition);
  }

  #open(identity: Pick<Chat, 'id' | 'name' | 'isGroup'>, members: Member[]) {
    const chat = new Chat(this, identity, members);
    this.chats.set(chat.id, chat);
    return chat;
  }
}

export function answer(response: ServerResponse, status: number, body: unknown, headers: object = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** The numbers by which a WeChat client tells kinds of message apart. */
export function wechatType({ kind, quote }: Bubble) {
  if (quote) return 244813135921;
  return { text: 1, image: 3, voice: 34, video: 43, sticker: 47, system: 10000, file: 25769803825 }[kind];
}
