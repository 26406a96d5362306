import { EventEmitter } from 'node:events';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { systemClock, type Clock } from '../../../src/base/clock.ts';
import { parseObject, serveLoopback, type Exchange, type Loopback } from '../loopback.ts';
import type { Bot } from './bot.ts';
import { Cdn } from './cdn.ts';
import { Delivery } from './delivery.ts';
import { apiViolations, bearerToken, cdnViolations } from './etiquette.ts';
import type { Endpoint, Mishap } from './faults.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';
import { Login } from './login.ts';
import { Phone } from './phone.ts';
import { Service } from './service.ts';
import { INVALID_ARGUMENTS, type Reply, type RequestBody } from './wire.ts';

const DEFAULT_USER_ID = 'o9cq80Ab_Owner@im.wechat';
const API_PATH =
  /^\/ilink\/bot\/(get_bot_qrcode|get_qrcode_status|getupdates|sendmessage|getconfig|sendtyping|getuploadurl|msg\/notifystart|msg\/notifystop)$/;
const CDN_PATH = /^\/c2c\/(upload|download)$/;
const JSON_LABEL = { 'content-type': 'application/octet-stream' };

export interface ApiCall {
  endpoint: Endpoint;
  /** `performance.now()` on arrival. */
  at: number;
  url: string;
  token: string | undefined;
  headers: IncomingHttpHeaders;
  body: RequestBody;
  mishap: Mishap | undefined;
  /** The text of the API's answer, and when it left. */
  reply?: string;
  repliedAt?: number;
}

export interface IlinkOptions extends Partial<Limits> {
  clock?: Clock;
  /** False keeps `log` empty, for long runs. Events still fire. */
  keepLog?: boolean;
}

/** WeChat's iLink service on loopback. It emits `request` as a call arrives and `reply` once the API has answered. */
export class IlinkSimulator extends EventEmitter<{ request: [ApiCall]; reply: [ApiCall] }> {
  readonly log: ApiCall[] = [];
  /** Breaches of the protocol. A test should end with none. */
  readonly violations: string[] = [];
  /** Each poll that arrived while another was open on the same token. */
  readonly overlappingPolls: ApiCall[] = [];
  readonly #service: Service;
  readonly #cdn: Cdn;
  readonly #login: Login;
  readonly #delivery: Delivery;
  readonly #keepLog: boolean;
  readonly #phones = new Map<string, Phone>();
  readonly #servers: Loopback[] = [];
  #cursor = 0;

  static async start(options: IlinkOptions = {}) {
    const sim = new IlinkSimulator(options);
    for (const host of ['base', 'account', 'redirect', 'cdn'] as const) {
      const server = await serveLoopback((exchange) => sim.#handle(exchange, host === 'cdn'));
      sim.#servers.push(server);
      sim.#service.urls[host] = host === 'cdn' ? `${server.url}/c2c` : server.url;
    }
    return sim;
  }

  private constructor({ clock = systemClock, keepLog = true, ...limits }: IlinkOptions) {
    super();
    this.#keepLog = keepLog;
    this.#service = new Service(clock, { ...DEFAULT_LIMITS, ...limits });
    this.#cdn = new Cdn(this.#service);
    this.#login = new Login(this.#service);
    this.#delivery = new Delivery(this.#service, this.#cdn, (userId) => this.phone(userId));
  }

  get baseUrl() {
    return this.#service.urls.base;
  }

  get cdnBaseUrl() {
    return this.#service.urls.cdn;
  }

  /** The `baseurl` that a login returns. */
  get accountUrl() {
    return this.#service.urls.account;
  }

  get redirectUrl() {
    return this.#service.urls.redirect;
  }

  get faults() {
    return this.#service.faults;
  }

  /** May be changed while the simulator runs. */
  get limits() {
    return this.#service.limits;
  }

  /** The true cause of each refused send. */
  get refusals() {
    return this.#delivery.refusals;
  }

  get qrTexts() {
    return this.#login.qrTexts;
  }

  get openPolls() {
    return this.#liveBots().reduce((sum, bot) => sum + bot.polls.size, 0);
  }

  /** Messages that no poll has fetched yet. */
  get backlog() {
    return this.#liveBots().reduce((sum, bot) => sum + bot.backlog, 0);
  }

  /** The same name gives the same phone; `alice` is short for `alice@im.wechat`. */
  phone(name = DEFAULT_USER_ID) {
    const userId = name.includes('@') ? name : `${name}@im.wechat`;
    const phone = this.#phones.get(userId) ?? new Phone(userId, this.#service, this.#cdn, this.#login);
    this.#phones.set(userId, phone);
    return phone;
  }

  calls(endpoint: Endpoint) {
    return this.log.filter((call) => call.endpoint === endpoint);
  }

  /** Answers the open polls now, so that the next one meets a fault that was just set. */
  endPolls() {
    for (const bot of this.#liveBots()) bot.endPolls();
  }

  replayLastBatch() {
    for (const bot of this.#liveBots()) {
      bot.replay = [...bot.lastBatch];
      this.#service.handOut(bot);
    }
  }

  /** Delivers in one batch what `faults.holdDelivery` kept back. */
  releaseHeld() {
    this.#delivery.releaseHeld();
  }

  async close() {
    await Promise.all(this.#servers.map((server) => server.close()));
    this.endPolls();
  }

  #liveBots() {
    return [...this.#service.botsByOwner.values()].filter((bot) => bot.alive);
  }

  async #handle(exchange: Exchange, isCdn: boolean) {
    const { request, response, url, at } = exchange;
    const endpoint = (isCdn ? CDN_PATH : API_PATH).exec(url.pathname)?.[1]?.replace('msg/', '') as Endpoint | undefined;
    if (!endpoint) return void response.writeHead(404).end();
    const body = (isCdn ? undefined : parseObject<RequestBody>(exchange.body.toString())) ?? {};
    const violations = isCdn
      ? cdnViolations(exchange, this.#service.botsByToken.keys())
      : apiViolations(exchange, body, endpoint.includes('qrcode'));
    for (const violation of violations) this.violations.push(`${endpoint}: ${violation}`);

    const [token, mishap] = [bearerToken(exchange), this.faults.take(endpoint)];
    const call: ApiCall = { endpoint, at, url: url.href, token, headers: request.headers, body, mishap };
    if (this.#keepLog) this.log.push(call);
    this.emit('request', call);
    if (mishap && mishap !== 'lost-reply' && mishap !== 'refuse') return void spoil(response, mishap);
    if (isCdn && mishap) return void spoil(response, mishap === 'refuse' ? '403' : 'reset');
    if (endpoint === 'upload' || endpoint === 'download') return void this.#cdn[endpoint](exchange);

    const method = endpoint === 'get_qrcode_status' ? 'GET' : 'POST';
    if (request.method !== method && endpoint !== 'get_bot_qrcode') return void response.writeHead(404).end();
    const reply = mishap === 'refuse' ? this.#delivery.refused() : await this.#answer(call, exchange);
    if (mishap === 'lost-reply' || this.faults.down || exchange.hungUp.aborted) return void response.destroy();
    call.reply = JSON.stringify(reply) ?? '';
    call.repliedAt = performance.now();
    response.writeHead(200, { ...JSON_LABEL, 'content-length': Buffer.byteLength(call.reply) }).end(call.reply);
    this.emit('reply', call);
  }

  #answer(call: ApiCall, exchange: Exchange): Reply | Promise<Reply> {
    const { endpoint, body } = call;
    const { origin } = exchange.url;
    if (endpoint === 'get_qrcode_status') return this.#login.status(exchange);
    if (endpoint === 'get_bot_qrcode') {
      if (origin === this.baseUrl) return this.#login.issue(exchange.url, body);
      this.violations.push(`${endpoint}: a login must start on the default host`);
      return INVALID_ARGUMENTS;
    }
    const bot = this.#service.botsByToken.get(call.token ?? '');
    if (!bot?.alive) return this.#deadToken();
    if (origin !== bot.credentials.baseUrl) {
      this.violations.push(`${endpoint}: the baseurl that login returned was not used`);
      return this.#deadToken();
    }
    if (endpoint === 'getupdates') return this.#poll(bot, call, exchange.hungUp);
    if (endpoint === 'sendmessage') return this.#delivery.send(bot, body);
    if (endpoint === 'getconfig') return this.#delivery.config(bot, body);
    if (endpoint === 'sendtyping') return this.#delivery.typing(bot, body);
    if (endpoint === 'getuploadurl') return this.#cdn.announce(body);
    return { ret: 0 };
  }

  async #poll(bot: Bot, call: ApiCall, hungUp: AbortSignal): Promise<Reply> {
    if (bot.polls.size > 0) this.overlappingPolls.push(call);
    const msgs = await this.#service.poll(bot, hungUp);
    if (!bot.alive) return this.#deadToken();
    this.#cursor += msgs.length;
    return { msgs, sync_buf: btoa('obsolete'), get_updates_buf: btoa(`cursor-${this.#cursor}`) };
  }

  #deadToken(): Reply {
    return { [this.faults.deadTokenAsRet ? 'ret' : 'errcode']: -14, errmsg: 'session timeout' };
  }
}

function spoil(response: ServerResponse, mishap: Exclude<Mishap, 'lost-reply' | 'refuse'>) {
  switch (mishap) {
    case 'stall':
      return response.writeHead(200, JSON_LABEL).write('{');
    case 'reset':
      return response.socket?.resetAndDestroy();
    case '403':
      return response.writeHead(403).end();
    case '5xx':
      return response.writeHead(502, { 'content-type': 'text/html' }).end('<html><h1>502 Bad Gateway</h1></html>');
    case 'cdn-500':
      return response.writeHead(500, { 'x-error-code': '-5102031' }).end();
    case 'cdn-no-header':
      return response.writeHead(200).end();
  }
}
