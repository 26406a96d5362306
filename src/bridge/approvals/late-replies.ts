import type { Feature } from '../feature.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import type { Records } from '../records.ts';
import { phrases } from './phrases.ts';
import { closedPromptMeant, readApprovalReply } from './reply.ts';

/** Nobody scrolls further back than this for a prompt. */
const LOOKBACK_ANSWERS = 50;

/** A yes or no that no open prompt took may mean one that a restart, /stop or the desk has closed. */
export function lateReplies({ store, inbox, outbox, quotes, settings }: Records): Feature {
  function takesMessage(item: InboxItem): boolean {
    const { contactId, message } = item;
    const reply = readApprovalReply(message.text);
    if (!reply || message.isGroup) return false;
    const quoted = message.quote && (quotes.resolve(contactId, message.quote)?.text ?? '');
    const code = closedPromptMeant(reply, quoted, quotes.answers(contactId, LOOKBACK_ANSWERS));
    if (code === undefined) return false;
    store.commit(() => {
      inbox.remove([item]);
      outbox.notify(contactId, phrases[settings.get('language')].notOpen(code));
    });
    return true;
  }
  return { name: 'late replies to approvals', takesMessage };
}
