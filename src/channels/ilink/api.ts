import { randomInt } from 'node:crypto';
import type { Http, HttpRequest } from '../../net/http.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Credentials } from './accounts.ts';
import { configuredAddress, isTrusted } from './addresses.ts';
import { asFields, asInteger, asText, type Fields, parseExactJson } from './wire.ts';

/** The release of Tencent's client whose protocol we speak. The service turns away versions it does not know. */
const PROTOCOL_VERSION = [2, 4, 9];

const APP_HEADERS = {
  'iLink-App-Id': 'bot',
  'iLink-App-ClientVersion': String(PROTOCOL_VERSION.reduce((packed, part) => packed * 256 + part)),
};

export const ERROR_CODES = { refused: -2, badRecipient: -3, deadToken: -14 } as const;

/** The service answered with an error code of its own. */
export class ServiceError extends Error {
  readonly code: number;

  constructor(code: number, detail: string | undefined) {
    super(`WeChat's service answered with error ${code}${detail ? ` (${detail.slice(0, 200)})` : ''}`);
    this.code = code;
  }
}

/** Something answered, but not in the protocol: a gateway, a captive portal. */
export class BadReplyError extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`WeChat's service answered with ${status === 200 ? 'something that is not JSON' : `HTTP ${status}`}`);
    this.status = status;
  }
}

export function isDeadToken(error: unknown): boolean {
  return error instanceof ServiceError && error.code === ERROR_CODES.deadToken;
}

type CallOptions = Pick<HttpRequest, 'signal'> & { timeoutMs: number };

/** The calls of the iLink Bot API. They reject with a `ServiceError`, a `BadReplyError` or an `HttpError`. */
export class IlinkApi {
  readonly #http: Http;
  readonly #settings: Settings;
  readonly #baseInfo: Fields;

  constructor(http: Http, settings: Settings, version: string) {
    this.#http = http;
    this.#settings = settings;
    this.#baseInfo = { channel_version: PROTOCOL_VERSION.join('.'), bot_agent: `WeChatBridge/${version}` };
  }

  baseUrl(): string {
    return configuredAddress(this.#settings, 'ilink.baseUrl');
  }

  async call(account: Credentials, endpoint: string, body: Fields, options: CallOptions): Promise<Fields> {
    const configured = this.baseUrl();
    const base = account.baseUrl && isTrusted(account.baseUrl, [configured]) ? account.baseUrl : configured;
    return this.#exchange(`${base}/ilink/bot/${endpoint}`, {
      ...options,
      method: 'POST',
      headers: { ...postHeaders(), Authorization: `Bearer ${account.token}` },
      body: JSON.stringify({ ...body, base_info: this.#baseInfo }),
    });
  }

  async newQrCode(knownTokens: string[], options: CallOptions): Promise<Fields> {
    return this.#exchange(`${this.baseUrl()}/ilink/bot/get_bot_qrcode?bot_type=3`, {
      ...options,
      method: 'POST',
      headers: postHeaders(),
      body: JSON.stringify({ local_token_list: knownTokens }),
    });
  }

  qrStatus(base: string, qrcode: string, pin: string | undefined, options: CallOptions): Promise<Fields> {
    const query = new URLSearchParams({ qrcode, ...(pin && { verify_code: pin }) }).toString();
    return this.#exchange(`${base}/ilink/bot/get_qrcode_status?${query}`, { ...options, headers: APP_HEADERS });
  }

  async #exchange(url: string, request: HttpRequest): Promise<Fields> {
    const response = await this.#http.request(url, { ...request, direct: !this.#settings.get('ilink.useProxy') });
    if (response.status !== 200) {
      response.discard();
      throw new BadReplyError(response.status);
    }
    const reply = parseReply(await response.text());
    const code = asInteger(reply.errcode) || asInteger(reply.ret);
    if (code) throw new ServiceError(code, asText(reply.errmsg));
    return reply;
  }
}

function postHeaders(): Record<string, string> {
  return {
    ...APP_HEADERS,
    'Content-Type': 'application/json',
    AuthorizationType: 'ilink_bot_token',
    'X-WECHAT-UIN': btoa(String(randomInt(2 ** 32))),
  };
}

function parseReply(text: string): Fields {
  try {
    return asFields(parseExactJson(text.trim() || '{}')) ?? {};
  } catch {
    // The parser's own error would quote the reply, which may hold a message or a token.
    throw new BadReplyError(200);
  }
}
