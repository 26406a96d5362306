import type { Transcript } from '../../store/transcript.ts';
import { type InboxItem, listIds } from '../inbox/inbox.ts';
import { joinBlocks } from '../outbox/plan.ts';
import type { Records } from '../records.ts';
import { type Session, titleFrom } from '../sessions.ts';
import { phrases } from './phrases.ts';
import { forgetStreamed } from './progress.ts';

/** A message that has seen this many of its turns die is taken to be the cause. */
const MAX_ATTEMPTS = 3;

/** Takes such messages out of the queue and out of the model's way, and tells the user. */
export function setAsideFatal(records: Records, { id, contactId }: Session, transcript: Transcript): void {
  const { store, inbox, outbox, settings, clock, log } = records;
  const begun = inbox.queuedIn(id).filter(({ attempts }) => attempts > 0);
  const fatal = begun.filter(({ attempts }) => attempts >= MAX_ATTEMPTS);
  if (fatal.length === 0) return;

  const first = transcript.recent.find(
    ({ entry }) => entry.type === 'user' && begun.some((item) => item.id === entry.inboxId),
  );
  const start = first?.position ?? Infinity;
  // A turn that has changed something stays on record, and ends for all its messages. Any other leaves no trace.
  const acted = transcript.recent.some(({ position, entry }) => position > start && entry.type === 'tool-start');
  const items = acted ? begun : fatal;
  const say = phrases[settings.get('language')];
  const nameOf = ({ message }: InboxItem): string => {
    const [file] = message.attachments;
    return titleFrom(message.text || (file?.name ?? say.kinds[file?.kind ?? 'file']));
  };
  const markdown = joinBlocks(...items.map((item) => say.setAside(nameOf(item))));

  if (acted)
    transcript.append({ type: 'assistant', at: clock.now(), text: markdown, toolCalls: [], model: 'WeChat Bridge' });
  else if (first) transcript.discardFrom(start);
  store.commit(() => {
    for (const item of items) inbox.move(item, 'aside');
    if (items.length === begun.length) forgetStreamed(store, id);
    outbox.post({ contactId, sessionId: id, markdown });
  });
  log.warn(`Message ${listIds(items)}: set aside after ${MAX_ATTEMPTS} broken turns.`);
}
