import { EventEmitter } from 'node:events';
import type { Clock } from '../../../src/base/clock.ts';
import { Feed } from '../feed.ts';

/** Shorter than vitest's own timeout, so that a failure shows the chat. */
const SEES_TIMEOUT_MS = 10_000;

/** Each service tells only some of the names: DSH Chat the nickname, the Reader one contact-book name. */
export interface Member {
  id: string;
  nickname: string;
  groupNickname?: string;
  remark?: string;
  /** Only DSH Chat tells. */
  isBot?: boolean;
}

export interface Bubble {
  /** Counts up across all chats. */
  seq: number;
  from: Member;
  kind: 'text' | 'image' | 'sticker' | 'voice' | 'file' | 'video' | 'system';
  /** The transcript, for a voice message. */
  text: string;
  fileName?: string;
  bytes?: Buffer;
  /** Ids of the members who got a real @. */
  mentions: string[];
  quote?: Bubble;
  /** Whole seconds on the simulator's clock. */
  second: number;
  /** `performance.now()` when it appeared. */
  at: number;
  /** The service does not list it yet. */
  hidden?: boolean;
  /** The service lists it, but does not have its bytes yet. */
  pending?: boolean;
}

export interface WriteOptions extends Partial<Pick<Bubble, 'quote' | 'second' | 'hidden' | 'pending'>> {
  /** Picks the account from the @ menu, which puts its name before the text. */
  mention?: boolean;
}

interface Host {
  channelId: string;
  self: Member;
  clock: Clock;
  nextSeq(): number;
  posted(chat: Chat, bubble: Bubble): void;
}

/** One private chat or group, the same on every service: members write, and it shows what the bridge sent. */
export class Chat extends EventEmitter<{ bubble: [Bubble] }> {
  /** As the bridge knows it. For a private chat, the member's id. */
  readonly id: string;
  readonly name: string;
  readonly isGroup: boolean;
  /** The account is one of them. Whoever writes joins. */
  readonly members = new Map<string, Member>();
  /** Everything in it, oldest first. */
  readonly bubbles: Bubble[] = [];
  readonly #host: Host;
  readonly #unread = new Feed<Bubble>();

  constructor(host: Host, { id, name, isGroup }: Pick<Chat, 'id' | 'name' | 'isGroup'>, members: Member[]) {
    super();
    this.#host = host;
    this.id = id;
    this.name = name;
    this.isGroup = isGroup;
    for (const member of [host.self, ...members]) this.members.set(member.id, member);
  }

  /** Listed in `wechat.allowFrom`, it admits the chat. */
  get entry() {
    return `${this.#host.channelId}:${this.id}`;
  }

  get contactId() {
    return this.isGroup ? `${this.#host.channelId}:group:${this.id}` : this.entry;
  }

  /** What the account sent. */
  get view() {
    return this.bubbles.filter(({ from }) => from.id === this.#host.self.id);
  }

  get texts() {
    return this.view.filter(({ kind }) => kind === 'text').map(({ text }) => text);
  }

  write(from: Member, text: string, { mention, ...options }: WriteOptions = {}) {
    const { id, groupNickname, nickname } = this.#host.self;
    if (!mention) return this.post(from, { text, ...options });
    return this.post(from, { text: `@${groupNickname ?? nickname}\u2005${text}`, mentions: [id], ...options });
  }

  post(from: Member, content: Partial<Bubble>) {
    const second = Math.floor(this.#host.clock.now() / 1000);
    const stamp = { seq: this.#host.nextSeq(), second, at: performance.now() };
    const bubble: Bubble = { from, kind: 'text', text: '', mentions: [], ...stamp, ...content };
    this.members.set(from.id, from);
    this.bubbles.push(bubble);
    if (from.id === this.#host.self.id) this.#unread.push(bubble);
    this.#host.posted(this, bubble);
    this.emit('bubble', bubble);
    return bubble;
  }

  /** Consumes the first unconsumed bubble from the account whose text or file name contains or matches `expected`. */
  sees(expected: string | RegExp = '', { timeoutMs = SEES_TIMEOUT_MS } = {}) {
    const matches = ({ fileName, text }: Bubble) =>
      typeof expected === 'string' ? (fileName ?? text).includes(expected) : (fileName ?? text).search(expected) >= 0;
    return this.#unread.take(matches, timeoutMs, () => {
      const lines = this.bubbles.slice(-20).map(({ from, kind, text }) => `  ${from.nickname}: [${kind}] ${text}`);
      return `No new bubble matched ${String(expected)} in ${timeoutMs} ms. ${this.name} has:\n${lines.join('\n')}`;
    });
  }

  /** Consumes every bubble so far, so that `sees` looks only at later ones. */
  markRead() {
    this.#unread.clear();
  }
}
