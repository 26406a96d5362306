import { EventEmitter } from 'node:events';
import { Feed } from '../feed.ts';
import type { Bot, Credentials } from './bot.ts';
import { md5, type Cdn, type KeyEncoding } from './cdn.ts';
import type { DuplicateKind } from './faults.ts';
import type { Login, Scan, ScanOptions } from './login.ts';
import { referenceTo, type QuoteOptions } from './quotes.ts';
import type { Service } from './service.ts';
import { bareNumber, ITEM, randomHex } from './wire.ts';

/** Shorter than vitest's own timeout, so that a failure shows the phone. */
const SEES_TIMEOUT_MS = 4000;

export const HOSTILE_FILE_NAMES = Object.freeze([
  '../../escape.txt',
  '..\\..\\escape.txt',
  '/absolute/escape.txt',
  'C:\\absolute\\escape.txt',
  'CON.txt',
  'a.txt:stream',
  'nul\0byte.txt',
  'line\nbreak.txt',
  'photo\u202egnp.exe',
  '..',
  '',
  `${'长'.repeat(300)}.txt`,
]);

export interface Bubble {
  id: string;
  from: 'bot' | 'user';
  kind: 'text' | 'image' | 'voice' | 'file' | 'video' | 'unknown';
  /** Empty for media; the transcript for a voice message. */
  text: string;
  fileName?: string;
  /** Decrypted. Missing when the bubble is `broken`. */
  bytes?: Buffer;
  /** A grey picture, or a file that will not open. */
  broken?: boolean;
  /** On the simulator's clock. */
  createdAt: number;
  /** `performance.now()` when the bubble appeared. */
  at: number;
}

export interface SendOptions extends QuoteOptions {
  createdAt?: number;
  /** Whose bot gets the message. By default this phone's own or, for a phone that has none, the newest. */
  to?: Phone;
  groupId?: string;
  /** False leaves `context_token` out. */
  contextToken?: boolean;
  duplicate?: DuplicateKind;
}

export interface MediaOptions extends SendOptions {
  key?: KeyEncoding;
  /** False leaves `full_url` out, so that the client must build the address. */
  fullUrl?: boolean;
}

type Content = Pick<Bubble, 'kind' | 'text' | 'fileName' | 'bytes'>;

/** One WeChat user: what they do, and what they get to see. */
export class Phone extends EventEmitter<{ bubble: [Bubble]; typing: [boolean] }> {
  readonly userId: string;
  /** What arrived from the bot, oldest first. */
  readonly view: Bubble[] = [];
  /** Both sides of the chat. */
  readonly chat: Bubble[] = [];
  typing = false;
  /** The digits shown by the last scan. */
  pin: string | undefined;
  readonly #service: Service;
  readonly #cdn: Cdn;
  readonly #login: Login;
  readonly #unread = new Feed<Bubble>();
  readonly #sent = new WeakMap<Bubble, { bot: Bot; envelope: object }>();

  constructor(userId: string, service: Service, cdn: Cdn, login: Login) {
    super();
    this.userId = userId;
    this.#service = service;
    this.#cdn = cdn;
    this.#login = login;
  }

  get texts() {
    return this.view.filter(({ kind }) => kind === 'text').map(({ text }) => text);
  }

  /** Those of this account's binding, while it lives. */
  get credentials(): Credentials | undefined {
    const bot = this.#service.botsByOwner.get(this.userId);
    return bot?.alive ? bot.credentials : undefined;
  }

  get sendsLeft() {
    const bot = this.#bot();
    return (bot && this.#service.liveConversation(bot, this.userId)?.sendsLeft) ?? 0;
  }

  /** Binds without the QR flow. Like a scan, it kills the account's previous token. */
  bind({ sameHost = true } = {}): Credentials {
    const { base, account } = this.#service.urls;
    return this.#service.bind(this.userId, sameHost ? base : account).credentials;
  }

  /** Kills the token, as a scan for another product does. */
  unbind() {
    this.#service.botsByOwner.get(this.userId)?.kill();
  }

  /** With no text, scans the newest code, and waits for one if need be. */
  async scan(qrText?: string, options: ScanOptions = {}): Promise<Scan> {
    const scan = await this.#login.scan(this.userId, qrText, options);
    this.pin = scan.pin;
    return scan;
  }

  send(text: string, options: SendOptions = {}) {
    return this.#post({ kind: 'text', text }, { type: ITEM.text, text_item: { text } }, options);
  }

  sendVoice(bytes: Uint8Array, options: MediaOptions & { transcript?: string; durationMs?: number } = {}) {
    const { transcript: text, durationMs: playtime = 2000 } = options;
    // As in real messages, the declared codec and rate need not be those of the bytes.
    const fields = { text, playtime, encode_type: 4, sample_rate: 16_000, bits_per_sample: 16 };
    return this.#postMedia('voice', bytes, fields, options, { text: text ?? '' });
  }

  sendImage(bytes: Uint8Array, options: MediaOptions = {}) {
    return this.#postMedia('image', bytes, { mid_size: bytes.length }, { key: 'aeskey', ...options });
  }

  sendFile(fileName: string, content: Uint8Array | string, options: MediaOptions = {}) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const fields = { file_name: fileName, md5: md5(bytes), len: String(bytes.length) };
    return this.#postMedia('file', bytes, fields, options, { fileName });
  }

  sendVideo(bytes: Uint8Array, options: MediaOptions = {}) {
    const fields = { video_size: bytes.length, play_length: 3, video_md5: md5(bytes) };
    return this.#postMedia('video', bytes, fields, options);
  }

  /** Sends any item as it is; by default one of a type that no client knows. */
  sendItem(item: object = { type: 99, sticker_item: { id: 'wave' } }, options: SendOptions = {}) {
    return this.#post({ kind: 'unknown', text: '' }, item, options);
  }

  /** The service delivers a message again. That keeps its creation time and opens no new allowance. */
  duplicate(message: Bubble, kind: DuplicateKind = 'same-id') {
    const { bot, envelope } = this.#sent.get(message)!;
    const id = kind === 'new-id' ? this.#service.nextId() : message.id;
    bot.enqueue({ ...envelope, message_id: kind === 'no-id' ? undefined : bareNumber(id) });
    this.#service.handOut(bot);
  }

  /** Consumes the first unconsumed bubble whose text or file name contains or matches `expected`. */
  sees(expected: string | RegExp | ((bubble: Bubble) => boolean) = '', { timeoutMs = SEES_TIMEOUT_MS } = {}) {
    const matches = (bubble: Bubble) => {
      if (typeof expected === 'function') return expected(bubble);
      const words = bubble.fileName ?? bubble.text;
      return typeof expected === 'string' ? words.includes(expected) : words.search(expected) >= 0;
    };
    return this.#unread.take(matches, timeoutMs, () => {
      const chat = this.chat.slice(-20).map(describe).join('\n') || '  (nothing)';
      return `No new bubble matched ${String(expected)} in ${timeoutMs} ms (${this.sendsLeft} sends left). The phone has:\n${chat}`;
    });
  }

  /** Consumes every bubble so far, so that `sees` looks only at later ones. */
  markRead() {
    this.#unread.clear();
  }

  /** Called by the service. */
  receive(bubble: Bubble) {
    this.view.push(bubble);
    this.chat.push(bubble);
    this.#unread.push(bubble);
    this.emit('bubble', bubble);
  }

  #bot() {
    return this.#service.botsByOwner.get(this.userId) ?? this.#service.newestBot;
  }

  #postMedia(
    kind: 'image' | 'voice' | 'file' | 'video',
    bytes: Uint8Array,
    fields: object,
    options: MediaOptions,
    shown: Partial<Content> = {},
  ) {
    const stored = this.#cdn.store(bytes, options.key ?? 'hex', options.fullUrl ?? true);
    const item = { type: ITEM[kind], [`${kind}_item`]: { ...stored, ...fields } };
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return this.#post({ kind, text: '', bytes: buffer, ...shown }, item, options);
  }

  #post(content: Content, item: object, options: SendOptions): Bubble {
    const service = this.#service;
    const bot = (options.to ?? this).#bot();
    if (!bot) throw new Error('There is no bot to write to: call phone.bind() or finish a scan first.');
    const [id, createdAt] = [service.nextId(), service.creationTime(options.createdAt)];
    const times = { create_time_ms: createdAt, update_time_ms: createdAt };
    const extras = { is_completed: true, button_item_list: [], at_bot_username_list: [] };
    const envelope = {
      seq: this.chat.length + 1,
      message_id: bareNumber(id),
      from_user_id: this.userId,
      to_user_id: bot.credentials.botId,
      client_id: `phone-${id}`,
      ...times,
      delete_time_ms: 0,
      session_id: '',
      group_id: options.groupId ?? '',
      message_type: 1,
      message_state: 2,
      context_token: options.contextToken === false ? undefined : `context-${id}`,
      root_id: 0,
      parent_id: 0,
      item_list: [{ msg_id: `v1:33${id.slice(2)}`, ...times, ...extras, ...item, ref_msg: referenceTo(options) }],
    };
    const earlier = bot.conversations.get(this.userId);
    bot.conversations.set(this.userId, {
      lastInboundAt: Math.max(earlier?.lastInboundAt ?? -Infinity, Math.min(createdAt, service.clock.now())),
      sendsLeft: service.limits.sendsPerMessage,
      typingTicket: earlier?.typingTicket ?? btoa(randomHex(12)),
    });
    const message: Bubble = { id, from: 'user', ...content, createdAt, at: performance.now() };
    this.#sent.set(message, { bot, envelope });
    this.chat.push(message);
    bot.enqueue(envelope);
    service.handOut(bot);
    const duplicate = options.duplicate ?? service.faults.duplicates;
    if (duplicate) this.duplicate(message, duplicate);
    this.emit('bubble', message);
    return message;
  }
}

function describe({ from, kind, text, fileName = '', broken }: Bubble) {
  const words =
    kind === 'text' ? JSON.stringify(text.slice(0, 600)) : `[${broken ? 'broken ' : ''}${kind}] ${fileName}`;
  return `  ${from}: ${words}`;
}
