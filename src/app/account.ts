import type { LoginState } from '../channels/ilink/login.ts';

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
