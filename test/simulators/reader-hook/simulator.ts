import { hash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { every } from '../../../src/base/clock.ts';
import type { Bubble, Chat } from '../chats/chat.ts';
import { answer, ChatService, type ServiceOptions } from '../chats/service.ts';
import { type Exchange, type Loopback, parseObject, serveLoopback } from '../loopback.ts';
import { conversationId, eventOf, mediaId, rowOf } from './wire.ts';

const ACCOUNT = 'wxid_bridge_A1B2';
const NOT_SELECTED = { success: false, error: 'Conversation is not selected' };

interface Send {
  wxidorgid?: string;
  msg?: string;
  path?: string;
  md5?: string;
  size?: number;
}

/** WeChatAgent's Reader and Hook on loopback, with its installation on disk. */
export class ReaderHookSimulator extends ChatService {
  readonly channelId = 'reader-hook';
  readonly secrets = { readerToken: randomBytes(16).toString('hex'), hookToken: randomBytes(32).toString('hex') };
  readonly folder = mkdtempSync(join(tmpdir(), 'reader-hook-'));
  readonly workspace = join(this.folder, 'data', 'workspace');
  readonly stagingFolder = join(this.folder, 'data', 'state', 'files', 'outgoing');
  /** Chats that the Reader's allow-list lacks. */
  readonly unlisted = new Set<Chat>();
  /** Chats whose history cannot be read. */
  readonly broken = new Set<Chat>();
  /** HTTP statuses for the coming sends. */
  readonly sendFailures: number[] = [];
  /** Gives no conversation ids, and voice as raw bytes. */
  olderBuild = false;
  voiceGranted = true;
  nativeFileSend = true;
  /** Sends are accepted, but never get a server id. */
  offline = false;
  readonly #streams = new Set<ServerResponse>();
  readonly #subscribers = new Set<ServerResponse>();
  readonly #servers: Loopback[] = [];
  #pushed = 0;

  static async start(options: ServiceOptions = {}) {
    const sim = new ReaderHookSimulator(options);
    const wechatExecutable = join(sim.workspace, 'runtime', 'wechat', 'bin', 'Weixin.exe');
    sim.#write('config/wechatagent.json', `\ufeff${JSON.stringify({ hook: { wechatExecutable } })}`);
    sim.#write('state/wechat-io-config.json', `\ufeff${JSON.stringify({ reader_token: sim.secrets.readerToken })}`);
    sim.#write('state/hook/native-token.txt', `${sim.secrets.hookToken}\r\n`);
    sim.#servers.push(await serveLoopback((each) => sim.#reader(each)), await serveLoopback((each) => sim.#hook(each)));
    return sim;
  }

  get settings() {
    return {
      'channels.readerHook.enabled': true,
      'channels.readerHook.readerUrl': this.#servers[0]!.url,
      'channels.readerHook.hookUrl': this.#servers[1]!.url,
      'channels.readerHook.workspace': this.workspace,
    };
  }

  get subscribers() {
    return this.#subscribers.size;
  }

  idOf(chat: Chat) {
    return conversationId(chat, this.olderBuild);
  }

  cutStreams() {
    for (const stream of this.#streams) stream.destroy();
    this.#subscribers.clear();
  }

  /** As when a subscriber falls behind: its heartbeats go on, its events do not. */
  dropSubscribers() {
    this.#subscribers.clear();
  }

  override posted(chat: Chat, bubble: Bubble) {
    if (bubble.from.id === this.self.id || this.unlisted.has(chat) || ['video', 'system'].includes(bubble.kind)) return;
    this.#pushed++;
    const frame = `data: ${JSON.stringify(eventOf(chat, bubble, this.#toldId(chat)))}\n\n`;
    for (const subscriber of this.#subscribers) subscriber.write(frame);
  }

  async close() {
    await Promise.all(this.#servers.map((server) => server.close()));
    rmSync(this.folder, { recursive: true, force: true });
  }

  #toldId(chat: Chat) {
    return this.olderBuild ? undefined : this.idOf(chat);
  }

  #write(path: string, content: string | Buffer) {
    const file = join(this.workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  #reader(exchange: Exchange) {
    const { request, response, url } = exchange;
    if (this.intercepts(exchange)) return;
    if (request.headers.authorization !== `Bearer ${this.secrets.readerToken}`) {
      return answer(response, 401, { success: false, error: 'Unauthorized' });
    }
    const query = Object.fromEntries(url.searchParams);
    const limit = Math.min(Number(query.limit ?? 100), 500);
    const chats = [...this.chats.values()];
    const entry = (chat: Chat) => ({ username: chat.id, displayName: chat.name, conversationId: this.#toldId(chat) });
    const ok = (body: object) => answer(response, 200, { success: true, ...body });
    switch (`${request.method} ${url.pathname}`) {
      case 'GET /api/v1/reader/status':
        return ok({ ownWxid: this.self.id, accountDirectory: ACCOUNT, ...this.#counters() });
      case 'GET /api/v1/sessions': {
        const listed = chats.filter((chat) => !this.unlisted.has(chat)).slice(0, limit);
        return ok({ sessions: listed.map((chat) => ({ ...entry(chat), type: Number(chat.isGroup) })) });
      }
      case 'GET /api/v1/contacts': {
        const people = new Map([[this.self.id, this.self] as const, ...chats.flatMap((chat) => [...chat.members])]);
        const others = [...people.values()].filter(({ id }) => !this.chats.has(id));
        const all = [
          ...chats.map(entry),
          ...others.map((m) => ({ username: m.id, displayName: m.remark ?? m.nickname })),
        ];
        const found = all.filter(({ username, displayName }) =>
          `${username} ${displayName}`.includes(query.keyword ?? ''),
        );
        return ok({ contacts: found.slice(0, limit) });
      }
      case 'GET /api/v1/messages': {
        const chat = this.chats.get(query.talker ?? '');
        if (!chat || this.unlisted.has(chat)) return answer(response, 403, NOT_SELECTED);
        if (this.broken.has(chat)) return answer(response, 503, { success: false, error: 'READ_FAILED' });
        const rows = chat.bubbles.slice(-limit).map((bubble) => rowOf(chat, bubble, this.self.id));
        return ok({ messages: rows.toReversed() });
      }
      case 'GET /api/v1/push/messages':
        return this.#subscribe(response);
      default:
        return this.#media(exchange, query);
    }
  }

  #counters() {
    return { subscribers: this.subscribers, pushed: this.#pushed };
  }

  #subscribe(response: ServerResponse) {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    const heartbeat = every(this.clock, 2000, () => response.write(': heartbeat\n\n'));
    for (const set of [this.#streams, this.#subscribers]) set.add(response);
    response.on('close', () => {
      heartbeat[Symbol.dispose]();
      for (const set of [this.#streams, this.#subscribers]) set.delete(response);
    });
  }

  #media({ request, response, url, body }: Exchange, query: Record<string, string>) {
    const [, kind, id, retry] = /^\/api\/v1\/(images|voices|files)\/([0-9a-f]{64})(\/retry)?$/.exec(url.pathname) ?? [];
    this.demand(kind && request.method === (retry ? 'POST' : 'GET') && body.length === 0, `No call ${url.pathname}`);
    const chat = [...this.chats.values()].find(({ bubbles }) => bubbles.some((each) => mediaId(each) === id));
    const bubble = chat?.bubbles.find((each) => mediaId(each) === id);
    if (!chat || !bubble?.bytes) return answer(response, 404, { success: false, error: 'Not found' });
    const b64 = bubble.bytes.toString('base64');
    if (retry) {
      bubble.pending = false;
      this.posted(chat, bubble);
      return answer(response, 200, { success: true, pushed: true });
    }
    if (kind === 'images') {
      if (bubble.pending) return answer(response, 503, { success: false, error: 'IMAGE_LOCAL_COPY_UNAVAILABLE' });
      return answer(response, 200, { b64, mime: 'image/png', imageId: id });
    }
    const key = `wechat:${chat.isGroup ? 'group' : 'private'}:${this.idOf(chat)}`;
    const granted = kind === 'voices' ? this.voiceGranted && query.pluginId : query.senderWxid === bubble.from.id;
    if (query.conversationKey !== key || !granted) return answer(response, 403, NOT_SELECTED);
    if (kind === 'files') {
      if (bubble.pending) return answer(response, 200, { status: 'not_downloaded' });
      const path = this.#write(`state/files/incoming/${id}`, bubble.bytes);
      return answer(response, 200, { status: 'ready', name: bubble.fileName, size: bubble.bytes.length, path });
    }
    this.demand(query.format === 'wav', 'Voice was asked for in another format than WAV');
    if (this.olderBuild) return void response.writeHead(200, { 'content-type': 'audio/wav' }).end(bubble.bytes);
    answer(response, 200, { id, b64, mime: 'audio/wav', sampleRate: 16000 });
  }

  #hook(exchange: Exchange) {
    const { request, response, url, body } = exchange;
    if (this.intercepts(exchange)) return;
    const { authorization, 'x-wechatagent-account': account } = request.headers;
    if (authorization !== `Bearer ${this.secrets.hookToken}`) return answer(response, 401, { error: 'Unauthorized' });
    if (url.pathname === '/WeChatAgent/health') {
      return answer(response, 200, { databaseAccounts: [ACCOUNT], nativeFileSend: this.nativeFileSend });
    }
    const isFile = url.pathname === '/SendFileMsg' && this.nativeFileSend;
    const known = request.method === 'POST' && (isFile || url.pathname === '/SendTextMsg');
    if (!this.demand(known, `No call ${url.pathname}`)) return answer(response, 404, {});
    if (!this.demand(account === ACCOUNT.toLowerCase(), 'A send named the wrong account')) {
      return answer(response, 409, { ret: 1, error: 'Version or account mismatch' });
    }
    const failure = this.sendFailures.shift();
    if (failure) return answer(response, failure, { ret: 1, error: failure === 429 ? 'Busy' : 'Native send failed' });
    const send = parseObject<Send>(body.toString()) ?? {};
    const chat = this.chats.get(send.wxidorgid ?? '');
    const content = isFile
      ? this.#staged(send)
      : send.msg && Buffer.byteLength(send.msg) <= 16000 && { text: send.msg };
    if (!chat || !content) return answer(response, 400, { ret: 1 });
    chat.post(this.self, { ...content, pending: this.offline });
    if (!this.losesReceipt(response)) answer(response, 200, { ret: 0, retmsg: 'accepted' });
  }

  #staged({ path = '', md5, size }: Send): Partial<Bubble> | undefined {
    const inPlace = /^[0-9a-f]{64}[\\/][^\\/]+$/.test(relative(this.stagingFolder, path)) && existsSync(path);
    if (!inPlace) return undefined;
    const bytes = readFileSync(path);
    const intact = this.demand(hash('md5', bytes) === md5 && bytes.length === size, 'A staged file differs');
    return intact ? { kind: 'file', fileName: basename(path), bytes } : undefined;
  }
}
