import { type Clock, MINUTE_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { Emitter } from '../../base/emitter.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { HttpError } from '../../net/http-error.ts';
import { isLoopback } from '../../settings/address.ts';
import type { Credentials } from './accounts.ts';
import { isTrusted, UntrustedAddressError } from './addresses.ts';
import type { IlinkApi } from './api.ts';
import { asText, type Fields } from './wire.ts';

/** After so many codes nobody is at the desk. */
const MAX_CODES = 3;
/** A code lives about two minutes; this ends one whose expiry the service never reports. */
const CODE_LIFE_MS = 5 * MINUTE_MS;
const CODE_TIMEOUT_MS = 15 * SECOND_MS;
const STATUS_TIMEOUT_MS = 45 * SECOND_MS;
const PAUSE_MS = SECOND_MS;
/** Enough to ride out a hiccup, and few enough that nobody stares at a dead code. */
const MAX_FAILURES = 10;

/** Where a login stands. Plain JSON without secrets, fit for a webview. */
export type LoginState =
  | { step: 'starting' }
  /** `qrText` is to be drawn as a QR code; `renewed` says why the code before it ended. */
  | { step: 'waiting'; qrText: string; renewed?: 'expired' | 'blocked' }
  | { step: 'scanned' }
  | { step: 'needs-pin'; wrong: boolean }
  | { step: 'checking-pin' }
  | LoginEnd;

type LoginEnd =
  | { step: 'confirmed' }
  /** The phone is bound to an account that is stored already. */
  | { step: 'already-bound' }
  /** The last code ran out. */
  | { step: 'expired' }
  /** The last code had too many wrong PINs. */
  | { step: 'blocked' }
  | { step: 'cancelled' }
  | { step: 'failed'; cause: string };

type Ending = Exclude<LoginEnd, { step: 'confirmed' }> | { step: 'confirmed'; credentials: Credentials };

export interface LoginOptions {
  api: IlinkApi;
  clock: Clock;
  log: Log;
  knownTokens: () => Promise<string[]>;
}

/** One login by QR code. */
export class IlinkLogin {
  readonly #options: LoginOptions;
  readonly #changed = new Emitter<LoginState>();
  readonly onChange = this.#changed.on;
  #state: LoginState = { step: 'starting' };
  #pin?: string;
  #pinEntered = new AbortController();

  constructor(options: LoginOptions) {
    this.#options = options;
  }

  get state(): LoginState {
    return this.#state;
  }

  /** Resolves to credentials for the caller to store, or to nothing, and then `state` says why. Never rejects. */
  async run(signal: AbortSignal): Promise<Credentials | undefined> {
    this.#show({ step: 'starting' });
    const ending = await this.#offerCodes(signal).catch((error: unknown): Ending =>
      signal.aborted ? { step: 'cancelled' } : { step: 'failed', cause: describeError(error) },
    );
    this.#show(ending.step === 'confirmed' ? { step: 'confirmed' } : ending);
    return ending.step === 'confirmed' ? ending.credentials : undefined;
  }

  /** What is not digits counts as wrong here, without using up a try. */
  submitPin(typed: string): void {
    if (this.#state.step !== 'needs-pin') return;
    const pin = typed.normalize('NFKC').replace(/\s/g, '');
    if (!/^\d+$/.test(pin)) return this.#show({ step: 'needs-pin', wrong: true });
    this.#pin = pin;
    this.#show({ step: 'checking-pin' });
    this.#pinEntered.abort();
  }

  async #offerCodes(signal: AbortSignal): Promise<Ending> {
    const { api, knownTokens } = this.#options;
    let renewed: 'expired' | 'blocked' | undefined;
    for (let codes = 1; ; codes++) {
      const reply = await api.newQrCode(await knownTokens(), { signal, timeoutMs: CODE_TIMEOUT_MS });
      const [id, qrText] = [reply.qrcode, reply.qrcode_img_content].map(asText);
      if (!id || !qrText) throw new Error("WeChat's service gave no QR code");
      this.#pin = undefined;
      this.#show({ step: 'waiting', qrText, ...(renewed && { renewed }) });

      const ending = await this.#follow(id, signal);
      if (codes === MAX_CODES || (ending.step !== 'expired' && ending.step !== 'blocked')) return ending;
      renewed = ending.step;
    }
  }

  async #follow(id: string, signal: AbortSignal): Promise<Ending> {
    const { api, clock, log } = this.#options;
    const configured = api.baseUrl();
    const deadline = clock.now() + CODE_LIFE_MS;
    let base = configured;
    while (clock.now() < deadline) {
      const reply = await this.#status(base, id, signal);
      const status = asText(reply.status) ?? 'wait';
      if (status.includes('need_verifycode')) {
        await this.#askForPin(deadline - clock.now(), signal);
        continue;
      }
      switch (status) {
        case 'confirmed':
          return { step: 'confirmed', credentials: readCredentials(reply, configured) };
        case 'binded_redirect':
          return { step: 'already-bound' };
        case 'expired':
          return { step: 'expired' };
        case 'verify_code_blocked':
          return { step: 'blocked' };
        case 'scaned':
          this.#pin = undefined;
          this.#show({ step: 'scanned' });
          break;
        case 'scaned_but_redirect':
          base = redirectAddress(asText(reply.redirect_host), configured) ?? base;
          this.#show({ step: 'scanned' });
          break;
        case 'wait':
          break;
        default:
          log.warn(`Waiting through an unknown login status: ${JSON.stringify(status.slice(0, 50))}`);
      }
      await sleep(clock, PAUSE_MS, signal);
    }
    return { step: 'expired' };
  }

  async #status(base: string, id: string, signal: AbortSignal): Promise<Fields> {
    const { api, clock, log } = this.#options;
    for (let failures = 1; ; failures++) {
      try {
        return await api.qrStatus(base, id, this.#pin, { signal, timeoutMs: STATUS_TIMEOUT_MS });
      } catch (error) {
        if (error instanceof HttpError && error.failure === 'timeout') return { status: 'wait' };
        if (signal.aborted || failures === MAX_FAILURES) throw error;
        log.warn(`Could not check the login: ${describeError(error)}`);
        await sleep(clock, PAUSE_MS, signal);
      }
    }
  }

  /** Being asked again means that the digits were wrong. */
  async #askForPin(waitMs: number, signal: AbortSignal): Promise<void> {
    const wrong = this.#pin !== undefined;
    this.#pin = undefined;
    this.#pinEntered = new AbortController();
    this.#show({ step: 'needs-pin', wrong });
    await sleep(this.#options.clock, waitMs, AbortSignal.any([signal, this.#pinEntered.signal]));
  }

  #show(state: LoginState): void {
    this.#state = state;
    this.#changed.emit(state);
  }
}

function redirectAddress(host: string | undefined, configured: string): string | undefined {
  if (host === undefined) return undefined;
  const secure = URL.parse(`https://${host}`);
  const protocol = secure && isLoopback(secure) ? new URL(configured).protocol : 'https:';
  return trusted(`${protocol}//${host}`, configured);
}

function readCredentials(reply: Fields, configured: string): Credentials {
  const [token, botId, userId, given] = [reply.bot_token, reply.ilink_bot_id, reply.ilink_user_id, reply.baseurl].map(
    asText,
  );
  if (!token || !botId) throw new Error("WeChat's service confirmed the login but gave no account");
  const baseUrl = given && trusted(given, configured);
  return { botId, token, userId, baseUrl: baseUrl === configured ? undefined : baseUrl };
}

function trusted(address: string, configured: string): string {
  if (!isTrusted(address, [configured])) throw new UntrustedAddressError(address);
  return address.replace(/\/+$/, '');
}
