import type { Secrets } from '../base/secrets.ts';
import type { Provider } from '../settings/groups/models.ts';

/** The name under which a provider's key is kept in `Secrets`. */
export function providerKeyName(providerId: string): string {
  return `provider.${providerId}.key`;
}

/** Providers' keys, read once: SecretStorage is a round trip to another process. */
export class Keys {
  readonly #secrets: Secrets;
  readonly #stored = new Map<string, string | undefined>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  async of({ id, apiKeyEnv }: Provider): Promise<string | undefined> {
    const fromEnvironment = apiKeyEnv && process.env[apiKeyEnv];
    if (fromEnvironment) return fromEnvironment;
    if (!this.#stored.has(id)) this.#stored.set(id, await this.#secrets.get(providerKeyName(id)));
    return this.#stored.get(id);
  }

  forget(): void {
    this.#stored.clear();
  }
}
