import { MINUTE_MS } from '../../base/clock.ts';
import { isAdmin } from '../access.ts';
import type { Contact } from '../contacts.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { phrases } from '../phrases.ts';
import type { Admission } from '../pipeline/admission.ts';
import type { Records } from '../records.ts';
import { heardBot, heardPerson, isCanned, looksLikeBridge, type LoopState, QUIET } from './loop-guard.ts';
import { callsUs, isTriggered } from './trigger.ts';

/** A guest's commands cost no model request, but each leaves a reply to be sent. Nobody types this many. */
const COMMANDS_PER_MINUTE = 60;

interface ChatState {
  loop: LoopState;
  admittedAt: Record<'answers' | 'commands', number[]>;
  warnedAt: number;
}

/** Decides which messages of an admitted chat get an answer: by its trigger, the loop guard and its rate limit. */
export class Screen {
  readonly #records: Records;
  readonly #chats = new Map<string, ChatState>();

  constructor(records: Records) {
    this.#records = records;
    records.features.add({
      name: 'loop guard',
      answered: ({ contact }) => {
        const chat = this.#chat(contact.id);
        chat.loop = { ...chat.loop, lastReplyAt: records.clock.now() };
      },
    });
  }

  judge(contact: Contact, item: InboxItem, isCommand: boolean): Admission {
    const reason = this.#reasonForSilence(contact, item, isCommand);
    if (reason) return { kind: 'turned-away', reason };
    if (isAdmin(this.#records.access.roleOfChat(contact))) return { kind: 'admitted' };
    return this.#withinRate(contact, isCommand && !contact.isGroup ? 'commands' : 'answers');
  }

  #reasonForSilence(contact: Contact, { message }: InboxItem, isCommand: boolean): string | undefined {
    const { chatSettings, approvals, menus, access, clock } = this.#records;
    const { text, sender, isGroup } = message;
    const trigger = chatSettings.get(contact.id, 'groups.trigger');
    const wakeWords = chatSettings.get(contact.id, 'groups.wakeWords');
    // An admin may well paste one of our answers back.
    const isAdminsChat = isAdmin(access.roleOfChat(contact));
    const chat = this.#chat(contact.id);
    const fromBot = sender.isBot === true || looksLikeBridge(text);
    if (!isAdminsChat && isCanned(text, fromBot)) return 'it is a canned line';

    if (isAdminsChat || !fromBot) {
      chat.loop = heardPerson(chat.loop);
      if (isTriggered(message, trigger, wakeWords) || (isCommand && !(isGroup && trigger === 'off'))) return undefined;
      const isExpected = !isGroup && (approvals.waitsOnPhone(contact.id) || menus.of(contact.id) !== undefined);
      return isExpected ? undefined : `the trigger is ${trigger}`;
    }

    if (isCommand || !text.trim()) return 'it is a command or a file from a bot';
    const addressed = !isGroup || callsUs(message, wakeWords) || text.includes('你');
    if (trigger === 'off' || (['mention', 'prefix'].includes(trigger) && !isTriggered(message, trigger, wakeWords))) {
      return `the trigger is ${trigger}`;
    }
    const maxChain = chatSettings.get(contact.id, 'groups.botChain');
    const { state, silence } = heardBot(chat.loop, { text, addressed, maxChain, now: clock.now() });
    chat.loop = state;
    return silence && `the loop guard says: ${silence}`;
  }

  #withinRate({ id }: Contact, rate: keyof ChatState['admittedAt']): Admission {
    const { chatSettings, settings, clock } = this.#records;
    const chat = this.#chat(id);
    const now = clock.now();
    const recent = (chat.admittedAt[rate] = chat.admittedAt[rate].filter((at) => now - at < MINUTE_MS));
    if (recent.length < (rate === 'commands' ? COMMANDS_PER_MINUTE : chatSettings.get(id, 'groups.repliesPerMinute'))) {
      recent.push(now);
      return { kind: 'admitted' };
    }
    const warn = now - chat.warnedAt >= MINUTE_MS;
    if (warn) chat.warnedAt = now;
    const reply = warn ? phrases[settings.get('language')].tooFast : undefined;
    return { kind: 'turned-away', reason: 'the chat is over its rate limit', reply };
  }

  #chat(contactId: string): ChatState {
    const chat = this.#chats.get(contactId) ?? {
      loop: QUIET,
      admittedAt: { answers: [], commands: [] },
      warnedAt: -Infinity,
    };
    this.#chats.set(contactId, chat);
    return chat;
  }
}

/** "@name /help" is "/help". WeChat ends a name, which may hold spaces, with U+2005. */
export function withoutLeadingMention(item: InboxItem): InboxItem {
  const { text, mentionsUs } = item.message;
  return mentionsUs
    ? { ...item, message: { ...item.message, text: text.replace(/^\s*[@＠](?:[^\u2005]{1,40}\u2005|\S+\s)/, '') } }
    : item;
}
