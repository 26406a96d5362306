import { SECOND_MS } from '../../base/clock.ts';
import type { HttpRequest, HttpResponse } from '../../net/http.ts';
import { asInteger, asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { asRows, parseFields } from '../optional/json.ts';
import { readerToken } from './workspace.ts';

/** A picture can take the Reader 11 s. */
const TIMEOUT_MS = 30 * SECOND_MS;
export const MAX_ROWS = 500;

export interface ReaderStatus {
  ownId: string;
  accountDirectory: string;
  subscribers: number | undefined;
  pushed: number;
}

/** The Reader answered, with something other than success. */
export class ReaderError extends Error {
  readonly status: number;

  constructor(status: number, detail = '') {
    const cure = status === 401 ? '. Run "WeChat: Set Up Channel" to correct its token' : '';
    super(`The Reader answered with HTTP ${status}${detail && ` (${detail})`}${cure}`);
    this.status = status;
  }
}

/** The Reader's HTTP interface. */
export class Reader {
  readonly #parts: ChannelParts;
  #token?: string;

  constructor(parts: ChannelParts) {
    this.#parts = parts;
  }

  async status(signal: AbortSignal): Promise<ReaderStatus> {
    const status = await this.json('/reader/status', {}, signal);
    const [ownId, accountDirectory] = [asText(status.ownWxid), asText(status.accountDirectory)];
    if (!ownId || !accountDirectory) throw new Error('The Reader knows no account. Check that WeChat is logged in');
    return {
      ownId,
      accountDirectory,
      subscribers: asInteger(status.subscribers),
      pushed: asInteger(status.pushed) ?? 0,
    };
  }

  /** The chats on its allow-list. */
  async sessions(signal: AbortSignal): Promise<Fields[]> {
    return asRows((await this.json('/sessions', { limit: MAX_ROWS }, signal)).sessions);
  }

  async contacts(keyword: string, signal: AbortSignal): Promise<Fields[]> {
    return asRows((await this.json('/contacts', { keyword }, signal)).contacts);
  }

  async contact(id: string, signal: AbortSignal): Promise<Fields | undefined> {
    return (await this.contacts(id, signal)).find(({ username }) => username === id);
  }

  /** Oldest first. */
  async history(chatId: string, limit: number, signal: AbortSignal): Promise<Fields[]> {
    return asRows((await this.json('/messages', { talker: chatId, limit }, signal)).messages).toReversed();
  }

  async json(path: string, query: Record<string, string | number>, signal: AbortSignal): Promise<Fields> {
    const body = parseFields(await (await this.open(path, query, { signal })).text());
    if (!body || body.success === false) throw new ReaderError(200, asText(body?.error) ?? 'not the expected JSON');
    return body;
  }

  async open(path: string, query: Record<string, string | number>, request: HttpRequest): Promise<HttpResponse> {
    const { http, settings } = this.#parts;
    const url = new URL(`${settings.get('channels.readerHook.readerUrl').replace(/\/+$/, '')}/api/v1${path}`);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const headers = { authorization: `Bearer ${(this.#token ??= await readerToken(this.#parts))}` };
    const response = await http.request(url, { timeoutMs: TIMEOUT_MS, ...request, headers });
    if (response.status === 200) return response;
    // WeChatAgent may have written a new one.
    if (response.status === 401) this.#token = undefined;
    throw new ReaderError(response.status, asText(parseFields(await response.text())?.error));
  }
}
