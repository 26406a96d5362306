import { hash } from 'node:crypto';
import type { Secrets } from '../base/secrets.ts';

export function folderKey(dataFolder: string): string {
  return hash('sha256', dataFolder).slice(0, 16);
}

export function loginSecretName(dataFolder: string): string {
  return `ilink.${folderKey(dataFolder)}`;
}

/** Starts reading a secret now, for the first `get` of it: SecretStorage is slow to answer while a window opens. */
export function readAhead(secrets: Secrets, name: string): Secrets {
  const early = new Map([[name, Promise.allSettled([secrets.get(name)])]]);
  return {
    async get(key) {
      const reading = early.get(key);
      early.delete(key);
      const [read] = (await reading) ?? [];
      return read?.status === 'fulfilled' ? read.value : secrets.get(key);
    },
    set(key, value) {
      early.delete(key);
      return secrets.set(key, value);
    },
    delete(key) {
      early.delete(key);
      return secrets.delete(key);
    },
  };
}
