import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Bubble, Chat, Member } from '../chats/chat.ts';
import { answer, ChatService, type ServiceOptions } from '../chats/service.ts';
import { type Exchange, parseObject } from '../loopback.ts';

const PREFIX = '/api/v1/chat';

interface Body {
  aiKey?: string;
  convId?: string;
  type?: string;
  text?: string;
  mentions?: string[];
}

const convIdOf = (chat: Chat) => (chat.isGroup ? chat.id : `dm:${chat.id}`);
const profileOf = ({ id, nickname, isBot }: Member) => ({ id, displayName: nickname, type: isBot ? 'ai' : 'human' });

/** A DSH Chat server on loopback. Several bridges can log in to it, each as a bot of its own. */
export class DshSimulator extends ChatService {
  readonly channelId = 'dsh';
  override readonly self: Member = { id: 'ai_bridge', nickname: 'Helper', isBot: true };
  readonly secrets = { aiKey: `key-${randomUUID()}` };
  /** Method and path of every HTTP request. */
  readonly calls: string[] = [];
  /** Conversations that answer with an error code. */
  readonly broken = new Set<Chat>();
  /** In place of a file's own address. */
  fileUrl: string | undefined;
  refusesSockets = false;
  answersPings = true;
  readonly #bots = new Map<string, Member>([[this.secrets.aiKey, this.self]]);
  readonly #tokens = new Map<string, Member>();
  readonly #nonces = new Set<unknown>();
  readonly #sockets = new Map<WebSocket, Member>();
  readonly #news = new EventEmitter().setMaxListeners(0);
  readonly #upgrader = new WebSocketServer({ noServer: true });
  readonly #server = createServer({ noDelay: true, keepAliveTimeout: 600_000 });

  static async start(options: ServiceOptions = {}) {
    const sim = new DshSimulator(options);
    sim.#server.on('upgrade', (request, socket, head) => sim.#upgrade(request, socket, head));
    sim.#server.on('request', (request, response) => {
      const hungUp = new AbortController();
      response.on('close', () => hungUp.abort());
      const exchange = { request, response, url: new URL(sim.url + request.url), at: 0, hungUp: hungUp.signal };
      void buffer(request).then(
        (body) => sim.#handle({ ...exchange, body }),
        () => response.destroy(),
      );
    });
    await once(sim.#server.listen(0, '127.0.0.1'), 'listening');
    sim.url = `http://127.0.0.1:${(sim.#server.address() as AddressInfo).port}`;
    return sim;
  }

  url = '';

  get settings() {
    return { 'channels.dsh.enabled': true, 'channels.dsh.url': this.url };
  }

  get openSockets() {
    return this.#sockets.size;
  }

  /** An identity for a second bridge. List `member` in the groups that it should hear. */
  addBot(nickname: string) {
    const bot = { member: this.member(nickname, { isBot: true }), secrets: { aiKey: `key-${randomUUID()}` } };
    this.#bots.set(bot.secrets.aiKey, bot.member);
    return bot;
  }

  expireTokens() {
    this.#tokens.clear();
  }

  cutSockets() {
    for (const socket of this.#sockets.keys()) socket.terminate();
    this.#sockets.clear();
  }

  override posted(chat: Chat, bubble: Bubble) {
    const frame = JSON.stringify({ type: 'message', data: this.#wire(chat, bubble) });
    for (const [socket, bot] of this.#sockets) if (chat.members.has(bot.id)) socket.send(frame);
    this.#news.emit(chat.id);
  }

  async close() {
    this.cutSockets();
    const closed = once(this.#server.close(), 'close');
    this.#server.closeAllConnections();
    await closed;
  }

  protected override groupId(number: number) {
    return `grp:${number}`;
  }

  #wire(chat: Chat, { seq, from, kind, text, mentions, bytes, fileName = 'picture.png' }: Bubble) {
    const type = ['text', 'image', 'system'].includes(kind) ? kind : 'file';
    const file = bytes && { name: fileName, size: bytes.length, url: this.fileUrl ?? `/uploads/${seq}` };
    return { seq, convId: convIdOf(chat), sender: from.id, senderName: from.nickname, type, text, mentions, file };
  }

  #chatsOf(bot: Member) {
    return [...this.chats.values()].filter((chat) => chat.members.has(bot.id));
  }

  #after(chat: Chat, since: number) {
    return chat.bubbles.filter(({ seq }) => seq > since).map((bubble) => this.#wire(chat, bubble));
  }

  #upgrade(request: IncomingMessage, stream: Duplex, head: Buffer) {
    const { pathname, searchParams } = new URL(this.url + request.url);
    const bot = this.#tokens.get(searchParams.get('token') ?? '');
    stream.on('error', () => stream.destroy());
    this.demand(pathname === '/ws' && searchParams.get('since') !== '0', `A socket at ${pathname}, or since 0`);
    if (this.redirectTo) return void stream.end(`HTTP/1.1 307 Moved\r\nlocation: ${this.redirectTo}\r\n\r\n`);
    if (!bot || this.down || this.refusesSockets) return void stream.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    this.#upgrader.handleUpgrade(request, stream, head, (socket) => {
      const send = (type: string, data?: object) => socket.send(JSON.stringify({ type, data }));
      const chats = this.#chatsOf(bot);
      const since = Number(searchParams.get('since'));
      if (since) send('sync', { messages: chats.flatMap((chat) => this.#after(chat, since)) });
      send('ready', { me: profileOf(bot), convIds: chats.map(convIdOf) });
      send('presence', {});
      this.#sockets.set(socket, bot);
      socket.on('close', () => this.#sockets.delete(socket));
      socket.on('message', (data: Buffer) => {
        if (this.demand(data.toString() === '{"type":"ping"}', 'A frame is no ping') && this.answersPings) send('pong');
      });
    });
  }

  async #handle(exchange: Exchange) {
    const { request, response, url } = exchange;
    const { headers, method } = request;
    this.calls.push(`${method} ${url.pathname}`);
    if (this.intercepts(exchange)) return;
    const ok = (data: object) => answer(response, 200, { code: 0, data });
    const refuse = (code: number, message: string, status = 200) => answer(response, status, { code, message });
    const nonce = headers['x-nonce'];
    this.demand(/^[0-9a-f]{16}$/.test(String(nonce)) && !this.#nonces.has(nonce), 'A nonce is malformed or reused');
    this.demand(/^\d{10}$/.test(String(headers['x-timestamp'])), 'A timestamp is not in seconds');
    this.#nonces.add(nonce);
    const body = parseObject<Body>(exchange.body.toString()) ?? {};
    const call = `${method} ${url.pathname.replace(PREFIX, '')}`;

    if (call === 'POST /auth/ai-login') {
      this.demand(body.aiKey, 'A login with an empty key');
      const [bot, token] = [this.#bots.get(body.aiKey ?? ''), randomUUID()];
      if (bot) this.#tokens.set(token, bot);
      return bot ? ok({ token, me: profileOf(bot) }) : refuse(1001, 'Unknown key');
    }
    const bot = this.#tokens.get(headers.authorization?.replace(/^Bearer /, '') ?? '');
    if (!bot) return refuse(1002, 'Not logged in', 401);
    const chats = this.#chatsOf(bot);
    if (call === 'POST /auth/heartbeat') return ok({});
    if (call === 'GET /conversations') {
      return ok({
        conversations: chats.map((c) => ({ id: convIdOf(c), type: c.isGroup ? 'group' : 'dm', name: c.name })),
      });
    }
    const upload = chats.flatMap(({ bubbles }) => bubbles).find(({ seq }) => call === `GET /uploads/${seq}`);
    if (upload) return void response.end(upload.bytes);

    const inPath = /^GET \/conversations\/([^/:]+)\/members$/.exec(call)?.[1];
    const convId = inPath ? decodeURIComponent(inPath) : (body.convId ?? url.searchParams.get('convId'));
    const chat = chats.find((each) => convIdOf(each) === convId);
    if (!chat || this.broken.has(chat)) return refuse(2001, 'No such conversation');
    if (inPath) return ok({ members: [...chat.members.values()].map(profileOf) });
    if (call === 'GET /messages') return ok({ messages: this.#after(chat, 0).slice(-20).toReversed() });
    if (call === 'GET /messages/poll') {
      const since = Number(url.searchParams.get('since'));
      if (this.#after(chat, since).length === 0) await this.#waitForNews(chat, exchange);
      if (this.broken.has(chat)) return refuse(2001, 'No such conversation');
      const messages = this.#after(chat, since);
      return ok({ messages, cursor: messages.at(-1)?.seq ?? since });
    }
    const valid = this.demand(call === 'POST /messages/send' && body.type === 'text' && body.text, `No call ${call}`);
    if (!valid) return refuse(400, 'Bad request', 400);
    chat.post(bot, { text: body.text, mentions: body.mentions ?? [] });
    if (!this.losesReceipt(response)) ok({});
  }

  #waitForNews(chat: Chat, { url, hungUp }: Exchange) {
    return new Promise<void>((resolve) => {
      const wake = () => {
        timer[Symbol.dispose]();
        this.#news.off(chat.id, wake);
        resolve();
      };
      const timer = this.clock.after(Number(url.searchParams.get('wait')) * 1000, wake);
      this.#news.on(chat.id, wake);
      hungUp.addEventListener('abort', wake);
    });
  }
}
