import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Bubble, Chat } from '../chats/chat.ts';
import { answer, ChatService, type ServiceOptions } from '../chats/service.ts';
import { type Exchange, type Loopback, parseObject, serveLoopback } from '../loopback.ts';
import { contactOf, contactOfChat, displayName, parsedRow, plainRow, storedPath } from './rows.ts';

const DATA_DIR = '/config/xwechat_files/wxid_bridge_a1b2';
const MAX_SEND_BYTES = 10 * 1024 * 1024;
const PICTURE_SIGNATURE = /^(ffd8ff|89504e47|47494638|52494646.{8}57454250)/;

type Arguments = Record<string, string | number | boolean | undefined>;
interface Rpc {
  jsonrpc?: string;
  id?: number;
  method?: string;
  params?: { name?: string; arguments?: Arguments };
}

/** wechat-ai's MCP server on loopback, with its `config` folder on disk. */
export class WechatAiSimulator extends ChatService {
  readonly channelId = 'wechat-ai';
  readonly secrets = { token: `mcp-${randomUUID()}` };
  readonly folder = mkdtempSync(join(tmpdir(), 'wechat-ai-'));
  readonly envFile = join(this.folder, '.env');
  readonly calls: { name: string; args: Arguments }[] = [];
  /** Chats for which reading raises an exception. */
  readonly broken = new Set<Chat>();
  /** Groups that are in the list of recent chats, but not yet among the contacts. */
  readonly justJoined = new Set<Chat>();
  /** Statuses for the coming sends; `executed` after that. */
  readonly sendStatuses: string[] = [];
  /** What `get_rpa_result` says of a send that was still queued. */
  laterStatus = 'queued';
  dataDir: string | undefined = DATA_DIR;
  databaseReady = true;
  answersWithSse = false;
  expiredSessionAs: 404 | 400 = 404;
  readonly #sessions = new Map<string, { initialized: boolean }>();
  #server!: Loopback;

  static async start(options: ServiceOptions = {}) {
    const sim = new WechatAiSimulator(options);
    writeFileSync(sim.envFile, '');
    sim.#server = await serveLoopback((exchange) => sim.#handle(exchange));
    return sim;
  }

  get settings() {
    return {
      'channels.wechatAi.enabled': true,
      'channels.wechatAi.url': `${this.#server.url}/mcp`,
      'channels.wechatAi.envFile': this.envFile,
    };
  }

  expireSessions() {
    this.#sessions.clear();
  }

  /** Where this computer sees a received file. */
  hostPath(bubble: Bubble) {
    return join(this.folder, DATA_DIR, storedPath(bubble));
  }

  override posted(_chat: Chat, bubble: Bubble) {
    if (bubble.kind !== 'file') return;
    mkdirSync(dirname(this.hostPath(bubble)), { recursive: true });
    writeFileSync(this.hostPath(bubble), bubble.bytes ?? '');
  }

  async close() {
    await this.#server.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  #handle(exchange: Exchange) {
    const { request, response, url, body } = exchange;
    const { headers } = request;
    if (this.intercepts(exchange)) return;
    if (headers.authorization !== `Bearer ${this.secrets.token}`) return answer(response, 401, {});
    if (url.pathname !== '/mcp' || request.method !== 'POST') return answer(response, 405, {});
    const { jsonrpc, id, method, params } = parseObject<Rpc>(body.toString()) ?? {};
    const accepts = ['application/json', 'text/event-stream'].every((type) => headers.accept?.includes(type));
    const wellFormed = jsonrpc === '2.0' && accepts && headers['content-type'] === 'application/json';
    if (!this.demand(wellFormed, `${method}: not JSON-RPC with both headers`)) return answer(response, 406, {});

    if (method === 'initialize') {
      const session = randomUUID();
      this.#sessions.set(session, { initialized: false });
      const serverInfo = { name: 'wechat-ai', version: '1' };
      const result = { protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo };
      return answer(response, 200, { jsonrpc, id, result }, { 'mcp-session-id': session });
    }
    this.demand(headers['mcp-session-id'], `${method}: no session id`);
    const session = this.#sessions.get(String(headers['mcp-session-id']));
    const error = { code: -32600, message: 'Bad Request: No valid session ID provided' };
    if (!session) return answer(response, this.expiredSessionAs, { jsonrpc, id, error });
    if (method === 'notifications/initialized') session.initialized = true;
    if (id === undefined) return void response.writeHead(202).end();
    this.demand(session.initialized && method === 'tools/call', `${method}: out of turn`);

    const { name = '', arguments: args = {} } = params ?? {};
    this.calls.push({ name, args });
    const images: Buffer[] = [];
    const payload = name.startsWith('send_') ? this.#send(name, args) : this.#read(name, args, images);
    if (name.startsWith('send_') && this.losesReceipt(response)) return;
    const content = [
      { type: 'text', text: typeof payload === 'string' ? payload : JSON.stringify(payload) },
      ...images.map((pixels) => ({ type: 'image', data: pixels.toString('base64'), mimeType: 'image/png' })),
    ];
    const reply = { jsonrpc, id, result: { content } };
    if (!this.answersWithSse) return answer(response, 200, reply);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`event: message\ndata: ${JSON.stringify(reply)}\n\n`);
  }

  #read(name: string, args: Arguments, images: Buffer[]): object | string {
    const limit = (fallback: number, most: number) => Math.min(Number(args.limit ?? fallback), most);
    const listed = (chat: Chat) => chat.bubbles.filter(({ hidden }) => !hidden);
    if (name === 'get_runtime_status') {
      const database = { available: this.databaseReady, data_dir: this.dataDir };
      return { database, services: { message: { is_running: true } } };
    }
    if (!this.databaseReady) return { status: 'unavailable', message: 'The database is not ready', detail: {} };
    switch (name) {
      case 'get_wechat_user_info':
        return { nickname: this.self.nickname, account: 'wx***ge' };
      case 'get_rpa_result':
        return { status: this.laterStatus, action_id: args.action_id };
      case 'get_recent_chats': {
        const chats = [...this.chats.values()]
          .filter((chat) => listed(chat).length > 0)
          .map((chat) => ({
            contact: this.justJoined.has(chat) ? { username: chat.id } : contactOfChat(chat),
            last_message: plainRow(chat, listed(chat).at(-1)!),
          }))
          .toSorted((a, b) => b.last_message.sort_seq - a.last_message.sort_seq);
        return { status: 'ok', chats: chats.slice(0, limit(20, 100)) };
      }
      case 'search_contacts': {
        const all = [contactOf(this.self), ...[...this.chats.values()].map(contactOfChat)];
        const contacts = all.filter((each) => `${each.username} ${each.display_name}`.includes(String(args.query)));
        return { status: 'ok', contacts: contacts.slice(0, limit(20, 100)) };
      }
    }
    const chat = this.#find(args.contact_name ?? args.room_name);
    if (!chat || this.justJoined.has(chat)) return { status: 'not_found', message: 'No such contact' };
    if (this.broken.has(chat)) return 'Tool error: database disk image is malformed';
    if (name === 'query_room_member_list') {
      const members = [...chat.members.values()].map((member) => contactOf(member, displayName(chat, member)));
      return { status: 'ok', members };
    }
    this.demand(name === 'get_recent_messages', `${name}: no such tool, or one that can miss messages`);
    const page = listed(chat).slice(-limit(30, 200));
    const messages = page.map((each) => (args.parse_media ? parsedRow(chat, each, images) : plainRow(chat, each)));
    return { status: 'ok', messages };
  }

  #send(name: string, args: Arguments) {
    const chat = this.#find(args.recipient_name);
    if (!chat) return { status: 'not_found', message: 'No such recipient' };
    this.demand(Number(args.wait_seconds ?? 12) <= (name === 'send_text_msg' ? 30 : 60), `${name}: waits too long`);
    const content = this.#contentOf(chat, name, args);
    if (!content) return { status: 'invalid_request', message: 'The content is not valid' };
    const status = this.sendStatuses.shift() ?? 'executed';
    if (['executed', 'queued', 'timeout', 'failed'].includes(status)) chat.post(this.self, content);
    return { status, action_id: randomUUID(), completed: ['executed', 'failed'].includes(status), retryable: false };
  }

  #contentOf(chat: Chat, name: string, args: Arguments): Partial<Bubble> | undefined {
    if (name === 'send_text_msg') {
      const at = args.at_user_name?.toString().toLowerCase();
      const offered = [...chat.members.values()].filter((m) => at && displayName(chat, m).toLowerCase().startsWith(at));
      this.demand(!at || (chat.isGroup && offered.length === 1), `@${at} does not pick exactly one member`);
      return args.message ? { text: String(args.message), mentions: offered.map(({ id }) => id) } : undefined;
    }
    const kind = (['image', 'file', 'voice'] as const).find((each) => name === `send_${each}_msg`);
    const bytes = Buffer.from(String(args[kind === 'voice' ? 'audio_base64' : `${kind}_base64`] ?? ''), 'base64');
    const fileName = String(args.file_name ?? 'file.bin');
    if (!kind || bytes.length === 0 || bytes.length > MAX_SEND_BYTES) return undefined;
    if (kind === 'image' && !PICTURE_SIGNATURE.test(bytes.toString('hex', 0, 12))) return undefined;
    return /[\\/]/.test(fileName) || Buffer.byteLength(fileName) > 255 ? undefined : { kind, bytes, fileName };
  }

  #find(name: unknown) {
    this.demand(![...this.chats.values()].some((chat) => chat.name === name), 'A display name stood for a username');
    return this.chats.get(String(name));
  }
}
