import type { ApiCall, IlinkSimulator } from '../simulators/ilink/simulator.ts';
import type { Phone } from '../simulators/ilink/phone.ts';
import { ITEM } from '../simulators/ilink/wire.ts';
import type { Evidence, Output, Poll } from './evidence.ts';

/** Writes down what passes the service. `numbers` gives a message's number by the id that the service gave it. */
export function witnessService(sim: IlinkSimulator, phones: Phone[], numbers: Map<string, number>, evidence: Evidence) {
  const polls = new WeakMap<ApiCall, Poll>();
  const taken = new Set<string>();
  const burned = new Set<string>();

  function notePoll(call: ApiCall) {
    const chat = phones.find(({ credentials }) => credentials?.token === call.token)?.userId;
    if (chat === undefined) return;
    const { base_info: info, get_updates_buf: cursor } = call.body as {
      base_info: { bot_agent: string };
      get_updates_buf: string;
    };
    const poll = { chat, window: info.bot_agent.split('/')[1]!, at: call.at, cursor };
    polls.set(call, poll);
    evidence.polls.push(poll);
  }

  function noteSend({ body, mishap, at }: ApiCall) {
    const { client_id: clientId, to_user_id: chat, item_list: items } = body.msg!;
    if ((mishap && mishap !== 'lost-reply') || taken.has(clientId!)) return;
    const { silentDrop, refusalBurnsClientId } = sim.faults;
    const refusals = sim.refusals.length;
    // By then the service has decided.
    queueMicrotask(() => {
      const refused = sim.refusals.length > refusals;
      if (refused && refusalBurnsClientId) burned.add(clientId!);
      if (refused) return;
      taken.add(clientId!);
      const swallowed: Output['swallowed'] = silentDrop ? 'without-id' : burned.has(clientId!) ? 'with-id' : undefined;
      const { type, text_item: content } = items![0]!;
      if (swallowed)
        evidence.outputs.push({ chat: chat!, at, text: content?.text ?? '', isFile: type !== ITEM.text, swallowed });
    });
  }

  sim.on('request', (call) => {
    if (call.endpoint === 'getupdates') notePoll(call);
    if (call.endpoint === 'sendmessage') noteSend(call);
  });
  sim.on('reply', (call) => {
    const poll = polls.get(call);
    const reply = poll && (JSON.parse(call.reply!) as { msgs?: { client_id: string }[]; get_updates_buf: string });
    if (!poll || !reply?.msgs?.length) return;
    const messages = reply.msgs.flatMap(({ client_id: id }) => numbers.get(id.replace('phone-', '')) ?? []);
    poll.batch = { messages, cursor: reply.get_updates_buf };
  });
  for (const phone of phones) {
    phone.on('bubble', ({ from, kind, text, bytes, at }) => {
      if (from === 'bot')
        evidence.outputs.push({ chat: phone.userId, at, text: bytes?.toString() ?? text, isFile: kind !== 'text' });
    });
  }
}
