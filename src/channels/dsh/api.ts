import { randomBytes } from 'node:crypto';
import { MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { HttpRequest, HttpResponse } from '../../net/http.ts';
import { asFields, asId, asText, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, NotDoneError } from '../optional/backend.ts';
import { parseFields } from '../optional/json.ts';
import { findSecret } from '../optional/secrets.ts';

const TIMEOUT_MS = 40 * SECOND_MS;
/** The code for an expired token is not published, so any refusal casts doubt on a login older than this. */
const FRESH_LOGIN_MS = MINUTE_MS;

export interface Login {
  token: string;
  ownId: string;
  ownName: string | undefined;
  at: number;
}

/** The server understood the request and did not carry it out. */
export class RefusalError extends NotDoneError {
  /** The HTTP status, or under HTTP 200 the code in the envelope. */
  readonly code: unknown;

  constructor(status: number, { code, message }: Fields) {
    const detail = asText(message) ? ` (${asText(message)})` : '';
    super(`The server refused with ${status === 200 ? `code ${asId(code) ?? '?'}` : `HTTP ${status}`}${detail}`);
    this.code = status === 200 ? code : status;
  }
}

/** DSH Chat's HTTP interface. It logs in whenever that is needed. */
export class DshApi {
  readonly #parts: ChannelParts;
  readonly #base: string;
  #login?: Promise<Login>;

  constructor(parts: ChannelParts) {
    this.#parts = parts;
    this.#base = parts.settings.get('channels.dsh.url').replace(/\/+$/, '');
    if (!this.#base) throw new Error('Its address is missing. Run "WeChat: Set Up Channel"');
  }

  address(path: string): URL {
    return new URL(this.#base + path);
  }

  login(signal: AbortSignal): Promise<Login> {
    return this.#login ?? this.logInAnew(signal);
  }

  logInAnew(signal: AbortSignal): Promise<Login> {
    const login = (this.#login = this.#logIn(signal));
    login.catch(() => this.#login === login && (this.#login = undefined));
    return login;
  }

  /** With a body it is a POST. */
  call(path: string, signal: AbortSignal, body?: Fields): Promise<unknown> {
    return this.#loggedIn(signal, (token) => this.#exchange(path, body, signal, token));
  }

  async read(path: string, signal: AbortSignal): Promise<Fields> {
    return asFields(await this.call(path, signal)) ?? {};
  }

  openFile(url: URL, signal: AbortSignal): Promise<HttpResponse> {
    return this.#loggedIn(signal, async (token) => {
      const response = await this.#request(url, { signal, stallMs: TIMEOUT_MS }, token);
      if (response.status === 200) return response;
      response.discard();
      throw new RefusalError(response.status, {});
    });
  }

  async #loggedIn<T>(signal: AbortSignal, work: (token: string) => Promise<T>): Promise<T> {
    const used = this.login(signal);
    const { token, at } = await used;
    try {
      return await work(token);
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      if (error.code !== 401 && this.#parts.clock.now() - at < FRESH_LOGIN_MS) throw error;
      const renewed = this.#login === used ? undefined : this.#login;
      return work((await (renewed ?? this.logInAnew(signal))).token);
    }
  }

  async #logIn(signal: AbortSignal): Promise<Login> {
    try {
      const aiKey = await findSecret(this.#parts.secrets, ['dsh', 'aiKey']);
      const data = asFields(await this.#exchange('/auth/ai-login', { aiKey }, signal));
      const [token, me] = [asText(data?.token), asFields(data?.me)];
      const ownId = asId(me?.id);
      if (!token || !ownId) throw new Error('The answer names no identity');
      return { token, ownId, ownName: asText(me?.displayName), at: this.#parts.clock.now() };
    } catch (error) {
      throw new NotDoneError(`Logging in failed. ${describeError(error)}`);
    }
  }

  async #exchange(path: string, body: Fields | undefined, signal: AbortSignal, token?: string): Promise<unknown> {
    const post = body && {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
    };
    const request = { ...post, signal, timeoutMs: TIMEOUT_MS };
    const response = await this.#request(this.address(`/api/v1/chat${path}`), request, token);
    const envelope = parseFields(await response.text());
    if (response.status < 300 && envelope?.code === 0) return envelope.data;
    const isUnclear = response.status >= 500 || (response.status < 300 && envelope?.code === undefined);
    if (isUnclear) throw new Error(`The server answered with HTTP ${response.status} and no result`);
    throw new RefusalError(response.status, envelope ?? {});
  }

  #request(url: URL, request: HttpRequest, token?: string): Promise<HttpResponse> {
    const headers = {
      ...request.headers,
      accept: 'application/json',
      'x-nonce': randomBytes(8).toString('hex'),
      'x-timestamp': String(Math.floor(this.#parts.clock.now() / SECOND_MS)),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    return this.#parts.http.request(url, { ...request, headers });
  }
}
