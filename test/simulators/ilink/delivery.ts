import type { Bot } from './bot.ts';
import type { Cdn } from './cdn.ts';
import type { Phone } from './phone.ts';
import type { Service } from './service.ts';
import { bareNumber, INVALID_ARGUMENTS, ITEM, type OutboundItem, type Reply, type RequestBody } from './wire.ts';

const USER_ID = /^[\w-]+@im\.wechat$/;

/** The wire hides the cause of `ret:-2`; a test may know it. */
export type Refusal = 'throttled' | 'no-conversation' | 'sends-used' | 'too-long';

/** Everything that travels from the bot to a phone. */
export class Delivery {
  readonly refusals: Refusal[] = [];
  readonly #service: Service;
  readonly #cdn: Cdn;
  readonly #phone: (userId: string) => Phone;
  readonly #held: (() => void)[] = [];

  constructor(service: Service, cdn: Cdn, phone: (userId: string) => Phone) {
    this.#service = service;
    this.#cdn = cdn;
    this.#phone = phone;
  }

  send(bot: Bot, { msg }: RequestBody): Reply {
    const { faults } = this.#service;
    const { to_user_id: userId, client_id: clientId, item_list: items } = msg ?? {};
    if (!userId) return INVALID_ARGUMENTS;
    if (!USER_ID.test(userId)) return { ...INVALID_ARGUMENTS, ret: -3 };
    const item = Array.isArray(items) && items.length === 1 ? items[0] : undefined;
    if (!item || !clientId || msg?.message_type !== 2) return INVALID_ARGUMENTS;
    const text = item.text_item?.text;
    if (item.type === ITEM.text && (typeof text !== 'string' || !text)) return INVALID_ARGUMENTS;

    const knownId = bot.messageIdsByClientId.get(clientId);
    if (knownId) return this.#success(item, knownId);
    const id = this.#service.nextId();
    const refusal = this.#charge(bot, userId, text ?? '');
    if (!refusal || faults.refusalBurnsClientId) bot.messageIdsByClientId.set(clientId, id);
    if (refusal) {
      this.refusals.push(refusal);
      return this.refused();
    }
    if (!faults.silentDrop) this.#deliver(userId, item, id);
    return this.#success(item, id);
  }

  refused(): Reply {
    return this.#service.faults.bareRefusal ? { ret: -2 } : { ret: -2, errmsg: 'prepare failed' };
  }

  releaseHeld() {
    for (const show of this.#held.splice(0)) show();
  }

  config(bot: Bot, { ilink_user_id: userId }: RequestBody): Reply {
    if (!userId) return { ret: -2, errmsg: 'ilink_user_id required' };
    const conversation = this.#service.liveConversation(bot, userId);
    if (!conversation) return { ret: -4, errmsg: 'GetTypingTicket rpc failed' };
    return { ret: 0, typing_ticket: conversation.typingTicket };
  }

  typing(bot: Bot, { ilink_user_id: userId, typing_ticket: ticket, status }: RequestBody): Reply {
    if (!userId) return { ret: -2, errmsg: 'ilink_user_id required' };
    const ticketFits = ticket && ticket === bot.conversations.get(userId)?.typingTicket;
    if (!ticketFits || (status !== 1 && status !== 2)) return INVALID_ARGUMENTS;
    const phone = this.#phone(userId);
    phone.typing = status === 1;
    phone.emit('typing', phone.typing);
    return { ret: 0 };
  }

  #charge(bot: Bot, userId: string, text: string): Refusal | undefined {
    const { clock, limits, faults } = this.#service;
    const now = clock.now();
    if (now < bot.blockedUntil) {
      if (faults.penaltyGrows) bot.blockedUntil = now + limits.penaltyMs;
      return 'throttled';
    }
    if (Number.isFinite(limits.burstSends)) {
      bot.recentSends = [...bot.recentSends.filter((time) => now - time < limits.burstWindowMs), now];
      if (bot.recentSends.length > limits.burstSends) {
        bot.blockedUntil = now + limits.penaltyMs;
        return 'throttled';
      }
    }
    const conversation = this.#service.liveConversation(bot, userId);
    if (!conversation) return 'no-conversation';
    if (conversation.sendsLeft <= 0) return 'sends-used';
    if (text.length > limits.maxTextLength) return 'too-long';
    conversation.sendsLeft--;
    return undefined;
  }

  #success({ type }: OutboundItem, id: string): Reply {
    const { silentDrop, emptySuccess } = this.#service.faults;
    if (type === ITEM.toolStart || type === ITEM.toolResult) return undefined;
    if (silentDrop) return { ret: 0 };
    return emptySuccess || type === ITEM.voice ? {} : { message_id: bareNumber(id) };
  }

  #deliver(userId: string, item: OutboundItem, id: string) {
    const content = this.#render(item, userId);
    if (!content) return;
    const createdAt = this.#service.clock.now();
    const show = () => this.#phone(userId).receive({ id, from: 'bot', ...content, createdAt, at: performance.now() });
    if (this.#service.faults.holdDelivery) this.#held.push(show);
    else show();
  }

  #render(item: OutboundItem, userId: string) {
    if (item.type === ITEM.text) return { kind: 'text' as const, text: item.text_item!.text! };
    const kind = (['image', 'file', 'video'] as const).find((name) => ITEM[name] === item.type);
    const opened = kind && this.#cdn.open(kind, item[`${kind}_item`], userId);
    return opened && { kind, text: '', ...(kind === 'file' && { fileName: item.file_item?.file_name }), ...opened };
  }
}
