import { MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { reportFault } from '../../bridge/core.ts';
import type { Feature, TurnScope } from '../../bridge/feature.ts';
import { looksLikeBridge } from '../../bridge/groups/loop-guard.ts';
import { notesOf } from '../../bridge/turns/trimmings.ts';
import { phrases } from './phrases.ts';

const THINKING_AFTER_MS = 15 * SECOND_MS;
const THINKING_COOLDOWN_MS = MINUTE_MS;

/** The optional receipt and "still thinking" notice, for groups, which have no typing sign. */
export function groupNotices(bridge: Bridge): Feature {
  const { chatSettings, settings, outbox, turns, clock } = bridge;
  const noticedAt = new Map<string, number>();
  const say = (contactId: string, line: 'receipt' | 'thinking'): void =>
    outbox.notify(contactId, phrases[settings.get('language')][line]);

  function armThinkingNotice({ contact, session }: TurnScope): void {
    const stint = turns.stintOf(session.id);
    if (clock.now() - (noticedAt.get(contact.id) ?? -Infinity) < THINKING_COOLDOWN_MS) return;
    clock.after(THINKING_AFTER_MS, () => {
      if (!stint || turns.stintOf(session.id) !== stint) return;
      noticedAt.set(contact.id, clock.now());
      try {
        say(contact.id, 'thinking');
      } catch (error) {
        reportFault(bridge, 'Sending a notice', error);
      }
    });
  }

  return {
    name: 'group notices',
    turnStarted(scope) {
      const { contact, sender, items } = scope;
      const { header, fromDesk } = notesOf(scope);
      const fromBot = sender.isBot || items.some(({ message }) => looksLikeBridge(message.text));
      if (!contact.isGroup || fromBot || header || fromDesk) return;
      if (chatSettings.get(contact.id, 'groups.receipt')) say(contact.id, 'receipt');
      if (chatSettings.get(contact.id, 'groups.thinkingNotice')) armThinkingNotice(scope);
    },
    answered: ({ contact }) => void noticedAt.delete(contact.id),
  };
}
