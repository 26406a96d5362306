import { sleep } from '../../../src/base/clock.ts';
import { Feed } from '../feed.ts';
import type { Exchange } from '../loopback.ts';
import type { Bot } from './bot.ts';
import type { Service } from './service.ts';
import { INVALID_ARGUMENTS, randomHex, type Reply, type RequestBody } from './wire.ts';

const DEFAULT_PIN = '042917';
const QR_WAIT_MS = 4000;

export interface ScanOptions {
  /** The phone shows digits to type at the desk. It also does when the client asked for a PIN. */
  pin?: boolean | string;
  pinStatus?: 'need_verifycode' | 'confirmed_but_need_verifycode';
  /** The login goes on at another host; `no-host` announces that without naming one. */
  redirect?: boolean | 'no-host';
  /** By default the login names another `baseurl`, and the token works only there. */
  sameHost?: boolean;
  /** False leaves the login at `scaned` until `confirm()` is called. */
  confirm?: boolean;
}

export interface Scan {
  pin: string | undefined;
  confirm(): void;
}

interface Code {
  text: string;
  expiresAt: number;
  knownTokens: string[];
  wantsPin: boolean;
  changed: AbortController;
  scan?: Omit<ScanOptions, 'pin'> & { userId: string; pin?: string; wrongTries: number; announced: boolean };
  outcome?: Reply;
}

export class Login {
  readonly #service: Service;
  readonly #codes = new Map<string, Code>();
  readonly #unscanned = new Feed<Code>();

  constructor(service: Service) {
    this.#service = service;
  }

  get qrTexts() {
    return [...this.#codes.values()].map((code) => code.text);
  }

  issue(url: URL, body: RequestBody): Reply {
    const knownTokens = body.local_token_list ?? [];
    if (url.searchParams.get('bot_type') !== '3' || knownTokens.length > 10) return INVALID_ARGUMENTS;
    const id = randomHex(16);
    const code: Code = {
      text: `https://liteapp.weixin.qq.com/q/7GiQu1?qrcode=${id}&bot_type=3`,
      expiresAt: this.#service.clock.now() + this.#service.limits.qrLifeMs,
      knownTokens,
      wantsPin: Buffer.from(body.bot_spam_business_data ?? '', 'base64').includes('"verify_pin":1'),
      changed: new AbortController(),
    };
    this.#codes.set(id, code);
    this.#unscanned.clear();
    this.#unscanned.push(code);
    return { qrcode: id, qrcode_img_content: code.text };
  }

  async scan(userId: string, qrText: string | undefined, options: ScanOptions): Promise<Scan> {
    const usable = (code: Code) => !code.scan && this.#service.clock.now() < code.expiresAt;
    const code =
      qrText === undefined
        ? await this.#unscanned.take(usable, QR_WAIT_MS, () => 'There is no fresh QR code to scan.')
        : [...this.#codes.values()].find(({ text }) => text === qrText);
    if (!code || !usable(code)) throw new Error(`This QR code is unknown, used or expired: ${qrText}`);
    const pin = typeof options.pin === 'string' ? options.pin : options.pin || code.wantsPin ? DEFAULT_PIN : undefined;
    const scan = (code.scan = { confirm: true, ...options, userId, pin, wrongTries: 0, announced: false });
    const wake = () => {
      code.changed.abort();
      code.changed = new AbortController();
    };
    wake();
    return {
      pin,
      confirm: () => {
        scan.confirm = true;
        wake();
      },
    };
  }

  async status({ url, hungUp }: Exchange): Promise<Reply> {
    const { clock, limits, faults } = this.#service;
    const code = this.#codes.get(url.searchParams.get('qrcode') ?? '');
    if (!code) return { status: 'expired' };
    const status = faults.unknownQrStatus;
    faults.unknownQrStatus = undefined;
    if (status) return { status };
    const news = this.#advance(code, url);
    if (news) return news;
    const holdMs = Math.min(limits.qrHoldMs, code.expiresAt - clock.now());
    await sleep(clock, holdMs, AbortSignal.any([hungUp, code.changed.signal]));
    if (hungUp.aborted) return undefined;
    return this.#advance(code, url) ?? { status: code.scan ? 'scaned' : 'wait' };
  }

  /** Takes the login one step on; undefined while it waits for the user. */
  #advance(code: Code, url: URL): Reply {
    const { clock, limits, urls } = this.#service;
    const { scan } = code;
    if (code.outcome) return code.outcome;
    if (clock.now() >= code.expiresAt) return { status: 'expired' };
    if (!scan) return undefined;
    if (scan.redirect === 'no-host') {
      scan.redirect = false;
      return { status: 'scaned_but_redirect' };
    }
    if (scan.redirect && url.origin !== urls.redirect) {
      return { status: 'scaned_but_redirect', redirect_host: new URL(urls.redirect).host };
    }
    if (!scan.announced) {
      const typed = url.searchParams.get('verify_code');
      if (scan.pin !== undefined && typed !== scan.pin) {
        if (typed && ++scan.wrongTries >= limits.pinTries) return (code.outcome = { status: 'verify_code_blocked' });
        return { status: scan.pinStatus ?? 'need_verifycode' };
      }
      scan.announced = true;
      return { status: 'scaned' };
    }
    if (!scan.confirm) return undefined;
    const bound = this.#service.botsByOwner.get(scan.userId);
    if (bound?.alive && code.knownTokens.includes(bound.credentials.token)) {
      return (code.outcome = { status: 'binded_redirect' });
    }
    return (code.outcome = confirmed(this.#service.bind(scan.userId, scan.sameHost ? urls.base : urls.account)));
  }
}

function confirmed({ credentials: { token, botId, userId, baseUrl } }: Bot): Reply {
  return { status: 'confirmed', bot_token: token, ilink_bot_id: botId, ilink_user_id: userId, baseurl: baseUrl };
}
