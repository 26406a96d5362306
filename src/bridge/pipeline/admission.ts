import { isAdmitted } from '../access.ts';
import type { Contact } from '../contacts.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { phrases } from '../phrases.ts';
import type { Records } from '../records.ts';

/** Far above anything that WeChat lets a person send. */
const MAX_MESSAGE_CHARS = 100_000;

export type Admission = { kind: 'admitted' } | { kind: 'turned-away'; reason: string; reply?: string };

/** Decides whether a message may go any further. A stranger gets no reply, and so learns nothing. */
export function admit(records: Records, contact: Contact, { message }: InboxItem): Admission {
  const { access, settings } = records;
  const say = phrases[settings.get('language')];
  const { sender, text, attachments, quote } = message;
  const away = (reason: string, reply?: string): Admission => ({
    kind: 'turned-away',
    reason,
    reply: contact.isGroup ? undefined : reply,
  });

  if (access.roleOf(contact.channel, sender.id) === 'blocked') return away('its sender is blocked');
  if (!contact.isGroup && access.claimOwnership(contact.channel, sender.id, text)) {
    return away('it is the owner code', say.welcomeOwner);
  }
  if (!isAdmitted(access.roleOfChat(contact))) return away(`${contact.id} is not admitted`);
  if (text.length > MAX_MESSAGE_CHARS) return away('it is too long', say.tooLong(MAX_MESSAGE_CHARS));
  if (!text.trim() && attachments.length === 0 && !quote) return away('it has nothing readable', say.unreadable);
  return { kind: 'admitted' };
}
