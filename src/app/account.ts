import type { Secrets } from '../base/secrets.ts';
import { isAdmitted } from '../bridge/access.ts';
import type { Bridge } from '../bridge/bridge.ts';
import { reportFault } from '../bridge/core.ts';
import type { Credentials } from '../channels/ilink/accounts.ts';
import type { IlinkChannel } from '../channels/ilink/channel.ts';
import type { IlinkLogin, LoginState } from '../channels/ilink/login.ts';
import { folderKey } from './login-secret.ts';

export interface AccountApi {
  /** Starts a QR login, in place of any that is under way. Its progress is in `AccountState`. */
  logIn(): Promise<void>;
  submitPin(pin: string): Promise<void>;
  /** Answers `AccountState.newcomer`: it replaces the owner and inherits nothing, joins as a guest, or is dropped. */
  settleNewcomer(choice: 'owner' | 'guest' | 'discard'): Promise<void>;
  cancelLogin(): Promise<void>;
  /** Rejects when the service does not know the token. */
  useToken(token: string): Promise<void>;
  logOut(): Promise<void>;
}

export interface AccountState {
  loggedIn: boolean;
  /** Another data folder (local, WSL, SSH) holds a login, which a scan here would end. */
  loggedInElsewhere: boolean;
  login: LoginState | undefined;
  /** The user id of a different WeChat account that has just scanned, until the desk decides. */
  newcomer: string | undefined;
  /** Whoever sends this code becomes the owner. */
  ownerCode: string | undefined;
}

/** Names the data folder that logged in last. Windows that share SecretStorage, but not a disk, all see it. */
const LOGIN_HOME = 'ilink.home';

/** Logging in and out, and who becomes the owner by it. */
export class Account implements Disposable {
  readonly #bridge: Bridge;
  readonly #ilink: IlinkChannel;
  readonly #secrets: Secrets;
  readonly #watch: Disposable;
  #login: { flow: IlinkLogin; cancel: AbortController } | undefined;
  #newcomer: Credentials | undefined;

  readonly api: AccountApi = {
    logIn: async () => this.#logIn(),
    submitPin: async (pin) => this.#login?.flow.submitPin(pin),
    settleNewcomer: (choice) => this.#settleNewcomer(choice),
    cancelLogin: async () => this.#cancel(),
    useToken: (token) => this.#useToken(token),
    logOut: () => this.#logOut(),
  };

  constructor(bridge: Bridge, ilink: IlinkChannel, secrets: Secrets) {
    this.#bridge = bridge;
    this.#ilink = ilink;
    this.#secrets = secrets;
    this.#watch = ilink.onChange(() => {
      const { access, desk } = bridge;
      const unclaimed = ilink.accounts().length > 0 && !access.ownerOf(ilink.id) && !access.ownerCode(ilink.id);
      if (unclaimed) access.issueOwnerCode(ilink.id);
      desk.changed('state');
    });
  }

  async state(): Promise<AccountState> {
    const { access, dataFolder, settings } = this.#bridge;
    if (!settings.get('enabled')) await this.#ilink.reload();
    const loggedIn = this.#ilink.accounts().length > 0;
    const home = this.#login ? await this.#secrets.get(LOGIN_HOME) : undefined;
    return {
      loggedIn,
      loggedInElsewhere: home !== undefined && home !== folderKey(dataFolder),
      login: this.#login?.flow.state,
      newcomer: this.#newcomer?.userId,
      ownerCode: loggedIn ? access.ownerCode(this.#ilink.id) : undefined,
    };
  }

  [Symbol.dispose](): void {
    this.#watch[Symbol.dispose]();
    this.#cancel();
  }

  #logIn(): void {
    this.#cancel();
    const { flow, cancel } = (this.#login = { flow: this.#ilink.newLogin(), cancel: new AbortController() });
    flow.onChange(() => this.#bridge.desk.changed('state'));
    void flow
      .run(cancel.signal)
      .then((credentials) => credentials && this.#scanned(credentials))
      .catch((error: unknown) => reportFault(this.#bridge, 'Storing the login', error));
  }

  #cancel(): void {
    this.#login?.cancel.abort();
    this.#login = this.#newcomer = undefined;
    this.#bridge.desk.changed('state');
  }

  async #scanned(credentials: Credentials): Promise<void> {
    const { access, desk } = this.#bridge;
    const { userId } = credentials;
    const isKnown = userId !== undefined && isAdmitted(access.roleOf(this.#ilink.id, userId));
    if (isKnown || userId === undefined) return this.#store(credentials);
    if (access.ownerOf(this.#ilink.id) === undefined) return this.#makeOwner(credentials, userId);
    this.#newcomer = credentials;
    desk.changed('state');
  }

  async #settleNewcomer(choice: 'owner' | 'guest' | 'discard'): Promise<void> {
    const { access, contacts, desk } = this.#bridge;
    const credentials = this.#newcomer;
    this.#newcomer = undefined;
    desk.changed('state');
    if (!credentials?.userId || choice === 'discard') return;
    if (choice === 'owner') return this.#makeOwner(credentials, credentials.userId);
    await access.setRole(contacts.ensure(this.#ilink.id, { chatId: credentials.userId, isGroup: false }), 'guest');
    await this.#store(credentials);
  }

  async #makeOwner(credentials: Credentials, userId: string): Promise<void> {
    const { access, contacts, turns } = this.#bridge;
    const former = access.ownerOf(this.#ilink.id);
    access.setOwner(this.#ilink.id, userId);
    contacts.ensure(this.#ilink.id, { chatId: userId, isGroup: false });
    turns.review();
    for (const account of this.#ilink.accounts()) {
      if (former !== undefined && account.userId === former) await this.#ilink.removeAccount(account.botId);
    }
    await this.#store(credentials);
  }

  async #useToken(token: string): Promise<void> {
    const check = await this.#ilink.verifyToken(token);
    if (check.outcome === 'invalid') throw new Error('WeChat does not know this token. It may have expired.');
    if (check.outcome === 'unreachable') throw new Error(`WeChat could not be reached: ${check.cause}`);
    // The token may be somebody else's than the last owner's, so it has to be claimed.
    this.#bridge.access.issueOwnerCode(this.#ilink.id);
    await this.#store(check.credentials);
  }

  async #store(credentials: Credentials): Promise<void> {
    await this.#ilink.addAccount(credentials);
    await this.#secrets.set(LOGIN_HOME, folderKey(this.#bridge.dataFolder));
  }

  async #logOut(): Promise<void> {
    this.#cancel();
    await this.#ilink.logOut();
    if ((await this.#secrets.get(LOGIN_HOME)) === folderKey(this.#bridge.dataFolder))
      await this.#secrets.delete(LOGIN_HOME);
  }
}
