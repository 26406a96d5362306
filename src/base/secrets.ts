import { type Clock, SECOND_MS } from './clock.ts';

/** The home of every token and key: VS Code's SecretStorage. */
export interface Secrets {
  get(name: string): Promise<string | undefined>;
  set(name: string, value: string): Promise<void>;
  delete(name: string): Promise<void>;
}

/** Long enough to unlock a keychain. */
const READ_WAIT_MS = 30 * SECOND_MS;

/** In a remote window the secrets lie on the user's own computer, and once that is gone a read never ends. */
export function withReadDeadline(secrets: Secrets, clock: Clock): Secrets {
  return {
    set: (name, value) => secrets.set(name, value),
    delete: (name) => secrets.delete(name),
    get(name) {
      const { promise, resolve, reject } = Promise.withResolvers<string | undefined>();
      const timer = clock.after(READ_WAIT_MS, () =>
        reject(new Error("VS Code's secret storage does not answer. Its window may have lost the connection")),
      );
      secrets.get(name).then(resolve, reject);
      return promise.finally(() => timer[Symbol.dispose]());
    },
  };
}
