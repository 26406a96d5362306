import { hash } from 'node:crypto';
import type { InboundMessage } from '../../channels/channel.ts';
import type { Store } from '../../store/store.ts';

/**
 * Records the message, and tells whether it came before: under the same id, or with the same sender, content and
 * creation time. Words that a user really repeats have a time of their own.
 */
export function seenBefore(store: Store, contactId: string, message: InboundMessage): boolean {
  const { id, sender, createdAt, text, attachments } = message;
  const identities = [[sender.id, createdAt, text, attachments], ...(id === undefined ? [] : [id])];
  const fresh = identities.map((identity) => {
    const fingerprint = hash('sha256', JSON.stringify([contactId, identity]), 'base64').slice(0, 22);
    return store.run('INSERT OR IGNORE INTO seen (fingerprint) VALUES (?)', fingerprint);
  });
  return fresh.includes(0);
}
