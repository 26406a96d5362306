import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { type Clock, DAY_MS, SECOND_MS, sleep } from '../../base/clock.ts';
import { Emitter } from '../../base/emitter.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { Secrets } from '../../base/secrets.ts';
import type { Http } from '../../net/http.ts';
import type { Settings } from '../../settings/settings.ts';
import type {
  Attachment,
  Channel,
  ChannelSink,
  ChannelStatus,
  OutboundContent,
  Recipient,
  SendOutcome,
} from '../channel.ts';
import { type Credentials, credentialsFromToken, loadAccounts, saveAccounts, withAccount } from './accounts.ts';
import { addressProblem } from './addresses.ts';
import { IlinkApi, isDeadToken } from './api.ts';
import { Cdn, MAX_FILE_BYTES } from './cdn.ts';
import { IlinkLogin } from './login.ts';
import { Pollers } from './pollers.ts';
import { unpackReplyContext } from './reply-context.ts';
import { type Conversation, MAX_TEXT_CHARS, Sender } from './sender.ts';
import { Typing } from './typing.ts';

const VERIFY_TIMEOUT_MS = 15 * SECOND_MS;
/** The system's keychain may be locked for a while after the editor starts. */
const RELOAD_RETRY_MS = 10 * SECOND_MS;
/** The most that a request for a QR code may list. */
const MAX_KNOWN_TOKENS = 10;

export interface IlinkOptions {
  http: Http;
  secrets: Secrets;
  settings: Settings;
  clock: Clock;
  log: Log;
  /** The key in SecretStorage; it belongs to one data folder. */
  secretName: string;
  /** The extension's version. */
  version: string;
}

export interface AccountSummary {
  botId: string;
  userId?: string;
  status: ChannelStatus;
}

export type TokenCheck =
  | { outcome: 'valid'; credentials: Credentials }
  | { outcome: 'invalid' }
  | { outcome: 'unreachable'; cause: string };

/** WeChat's bot service, for any number of accounts. Changes to them take effect while it runs. */
export class IlinkChannel implements Channel {
  readonly id = 'ilink';
  readonly limits = {
    maxChars: MAX_TEXT_CHARS,
    maxFileBytes: MAX_FILE_BYTES,
    allowance: { sends: 10, windowMs: DAY_MS },
    pace: { sends: 2, perMs: 2 * SECOND_MS },
  };
  readonly abilities = { markdown: true, files: true, voiceBubbles: false, deduplicatesSends: true };

  readonly #options: IlinkOptions;
  readonly #api: IlinkApi;
  readonly #cdn: Cdn;
  readonly #sender: Sender;
  readonly #typing: Typing;
  readonly #changed = new Emitter();
  /** Fires when `accounts()` or the channel's status changes. */
  readonly onChange = this.#changed.on;
  #accounts: Credentials[] = [];
  #lastUpdate: Promise<unknown> = Promise.resolve();
  #pollers?: Pollers;
  #announced?: unknown;

  constructor(options: IlinkOptions) {
    const { http, settings, clock, log, version } = options;
    this.#options = options;
    this.#api = new IlinkApi(http, settings, version);
    this.#cdn = new Cdn(http, settings);
    this.#sender = new Sender(this.#api, this.#cdn, (account) => this.#pollers?.of(account)?.markExpired());
    this.#typing = new Typing(this.#api, clock, log);
  }

  async run(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    const { clock, log, settings } = this.#options;
    let reported: ChannelStatus | undefined;
    const report = (status: ChannelStatus): void => {
      if (isDeepStrictEqual(status, reported)) return;
      reported = status;
      if (status.state === 'retrying') log.warn(`WeChat: retrying. ${status.cause}`);
      else log.info(`WeChat: ${status.state}`);
      sink.status(status);
    };

    const pollers = new Pollers({ api: this.#api, sink, clock, log, signal, onStatus: () => this.#announce() });
    this.#pollers = pollers;
    this.#announced = undefined;
    const subscriptions = [this.onChange(() => report(this.#status())), this.#restartOnNewRoute(settings, pollers)];
    await this.#loadPatiently(report, signal);
    if (!signal.aborted) await once(signal, 'abort');

    for (const subscription of subscriptions) subscription[Symbol.dispose]();
    if (this.#pollers === pollers) this.#pollers = undefined;
    this.#announce();
    await pollers.finished();
    report({ state: 'off' });
  }

  async send(to: Recipient, content: OutboundContent, clientId: string, signal: AbortSignal): Promise<SendOutcome> {
    const conversation = await this.#conversation(to);
    if (!conversation) return { outcome: 'unavailable', cause: 'No WeChat account is logged in for this chat' };
    if (this.#isExpired(conversation.account)) return { outcome: 'unavailable', cause: 'The WeChat login has expired' };
    return this.#sender.send(conversation, content, clientId, signal);
  }

  /** The service throttles a bot as a whole. */
  paceLane({ replyContext }: Recipient): string | undefined {
    return unpackReplyContext(replyContext).botId;
  }

  async showTyping(to: Recipient, signal: AbortSignal): Promise<void> {
    const conversation = await this.#conversation(to);
    if (conversation && !this.#isExpired(conversation.account)) await this.#typing.show(conversation, signal);
  }

  download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void> {
    return this.#cdn.download(attachment, path, signal);
  }

  /** Empty until `run` or `reload` has read the stored accounts. */
  accounts(): AccountSummary[] {
    return this.#accounts.map((account) => ({
      botId: account.botId,
      userId: account.userId,
      status: this.#pollers?.of(account)?.status ?? { state: 'off' },
    }));
  }

  addAccount(credentials: Credentials): Promise<void> {
    return this.#edit((stored) => {
      const expired = stored.filter((account) => this.#isExpired(account)).map(({ botId }) => botId);
      return withAccount(stored, credentials, expired);
    });
  }

  removeAccount(botId: string): Promise<void> {
    return this.#edit((stored) => stored.filter((account) => account.botId !== botId));
  }

  logOut(): Promise<void> {
    return this.#update(() => this.#save([]));
  }

  reload(): Promise<void> {
    return this.#update(() => this.#load());
  }

  newLogin(): IlinkLogin {
    const knownTokens = async (): Promise<string[]> => {
      // With an expired token in the list, "already bound" would leave the user no way back in.
      const live = (await this.#load()).filter((account) => !this.#isExpired(account));
      return live
        .slice(-MAX_KNOWN_TOKENS)
        .map(({ token }) => token)
        .toReversed();
    };
    return new IlinkLogin({ api: this.#api, clock: this.#options.clock, log: this.#options.log, knownTokens });
  }

  /** Stores nothing. It does not poll, which would take messages that nobody is ready to keep. */
  async verifyToken(token: string, signal?: AbortSignal): Promise<TokenCheck> {
    const credentials = credentialsFromToken(token);
    if (!credentials) return { outcome: 'invalid' };
    try {
      await this.#api.call(credentials, 'msg/notifystart', {}, { signal, timeoutMs: VERIFY_TIMEOUT_MS });
      return { outcome: 'valid', credentials };
    } catch (error) {
      return isDeadToken(error) ? { outcome: 'invalid' } : { outcome: 'unreachable', cause: describeError(error) };
    }
  }

  async #conversation({ chatId, replyContext }: Recipient): Promise<Conversation | undefined> {
    await this.#lastUpdate;
    const { botId, contextToken } = unpackReplyContext(replyContext);
    const account =
      this.#accounts.find((candidate) => candidate.userId === chatId) ??
      this.#accounts.find((candidate) => candidate.botId === botId) ??
      this.#accounts.find((candidate) => candidate.userId === undefined);
    return account && { account, userId: chatId, contextToken: account.botId === botId ? contextToken : undefined };
  }

  #isExpired(account: Credentials): boolean {
    return this.#pollers?.of(account)?.status.state === 'expired';
  }

  #status(): ChannelStatus {
    const cause = addressProblem(this.#options.settings, 'ilink.baseUrl');
    return cause ? { state: 'retrying', cause } : (this.#pollers?.status ?? { state: 'off' });
  }

  #announce(): void {
    const current = [this.#status(), this.accounts()];
    if (isDeepStrictEqual(current, this.#announced)) return;
    this.#announced = current;
    this.#changed.emit();
  }

  /** Other settings leave the polls alone, since cutting one off can lose a reply on its way. */
  #restartOnNewRoute(settings: Settings, pollers: Pollers): Disposable {
    const route = (): string =>
      [settings.get('ilink.baseUrl'), settings.get('ilink.useProxy'), addressProblem(settings, 'ilink.baseUrl')].join();
    let previous = route();
    return settings.onChange(() => {
      if (route() === previous) return;
      previous = route();
      pollers.restart();
      this.#announce();
    });
  }

  async #loadPatiently(report: (status: ChannelStatus) => void, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        return await this.reload();
      } catch (error) {
        report({ state: 'retrying', cause: describeError(error) });
        await sleep(this.#options.clock, RELOAD_RETRY_MS, signal);
      }
    }
  }

  #edit(change: (stored: Credentials[]) => Credentials[]): Promise<void> {
    return this.#update(async () => this.#save(change(await this.#load())));
  }

  /** One at a time, so that none overwrites another. */
  #update(nextAccounts: () => Promise<Credentials[]>): Promise<void> {
    const update = this.#lastUpdate.then(async () => {
      this.#accounts = await nextAccounts();
      this.#pollers?.follow(this.#accounts);
      this.#announce();
    });
    this.#lastUpdate = Promise.allSettled([update]);
    return update;
  }

  #load(): Promise<Credentials[]> {
    return loadAccounts(this.#options.secrets, this.#options.secretName);
  }

  async #save(accounts: Credentials[]): Promise<Credentials[]> {
    await saveAccounts(this.#options.secrets, this.#options.secretName, accounts);
    return accounts;
  }
}
