import type { Secrets } from '../../base/secrets.ts';
import { NotDoneError } from './backend.ts';

/** What each channel keeps in SecretStorage. */
export const SECRET_NAMES = {
  'wechat-ai': ['token'],
  'reader-hook': ['readerToken', 'hookToken'],
  dsh: ['aiKey'],
} as const;

export type OptionalChannelId = keyof typeof SECRET_NAMES;
export type SecretName = (typeof SECRET_NAMES)[OptionalChannelId][number];

export const secretKey = (channel: OptionalChannelId, name: SecretName): string => `channels.${channel}.${name}`;

/** The stored secret or, without one, whatever `elsewhere` finds. */
export async function findSecret(
  secrets: Secrets,
  [channel, name]: [OptionalChannelId, SecretName],
  elsewhere?: () => Promise<string | undefined>,
): Promise<string> {
  const secret = (await secrets.get(secretKey(channel, name))) || (await elsewhere?.())?.trim();
  if (!secret) throw new NotDoneError(`Its ${name} is missing. Run "WeChat: Set Up Channel"`);
  return secret;
}
