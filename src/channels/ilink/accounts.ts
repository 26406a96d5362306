import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Secrets } from '../../base/secrets.ts';

const credentialsSchema = z.object({
  botId: z.string(),
  token: z.string(),
  /** Whoever scanned the code; unknown for a pasted token. */
  userId: z.string().optional(),
  /** Only when the login named another address than the configured one. */
  baseUrl: z.string().optional(),
});

export type Credentials = z.infer<typeof credentialsSchema>;

export async function loadAccounts(secrets: Secrets, name: string): Promise<Credentials[]> {
  const stored = await secrets.get(name);
  if (stored === undefined) return [];
  try {
    return z.array(credentialsSchema).parse(JSON.parse(stored));
  } catch {
    // The parser's own error could quote a token.
    throw new Error('The saved WeChat login is damaged. Log out, then log in again.');
  }
}

export function saveAccounts(secrets: Secrets, name: string, accounts: Credentials[]): Promise<void> {
  return accounts.length === 0 ? secrets.delete(name) : secrets.set(name, JSON.stringify(accounts));
}

/** A WeChat user has one binding. Where a user is unknown, an expired account is taken to be the one renewed. */
export function withAccount(accounts: Credentials[], added: Credentials, expiredBotIds: string[]): Credentials[] {
  const sameBot = accounts.find(({ botId }) => botId === added.botId);
  const account = { ...added, userId: added.userId ?? sameBot?.userId };
  const isReplaced = (old: Credentials): boolean =>
    old === sameBot ||
    (old.userId && account.userId ? old.userId === account.userId : expiredBotIds.includes(old.botId));
  return [...accounts.filter((old) => !isReplaced(old)), account];
}

/** Takes a token as people paste it: in quotes, after `Bearer`, or with a full-width colon. */
export function credentialsFromToken(pasted: string): Credentials | undefined {
  const token = /^["'“]?(?:Bearer )?([!#-&(-~]+)["'”]?$/i.exec(pasted.normalize('NFKC').trim())?.[1];
  if (token === undefined) return undefined;
  const botId = /^([^:]+@im\.bot):/.exec(token)?.[1] ?? createHash('sha256').update(token).digest('hex').slice(0, 12);
  return { botId, token };
}
