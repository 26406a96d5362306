/**
 * A message goes through these steps, in this order:
 *
 * 1. inbox: on disk with the cursor, since the service never hands it out again;
 * 2. admission, then the chat's trigger and limits: before anything reads it, so that a stranger reaches nothing;
 * 3. commands and menus, then approvals: before routing and outside the queue, so that they work while a turn runs;
 * 4. dispatch: to a session, whose turn ends by swapping the message for its answer in one commit.
 */
import { setImmediate } from 'node:timers/promises';
import { sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Channel, InboundMessage } from '../../channels/channel.ts';
import { Reserve } from '../../store/reserve.ts';
import { StoreError } from '../../store/store.ts';
import { isAdmin, isAdmitted } from '../access.ts';
import type { Receiver } from '../channels.ts';
import { type Contact, contactIdOf } from '../contacts.ts';
import { DISK_RETRY_MS, reportFault, untilWritten } from '../core.ts';
import { explainFailure } from '../failure.ts';
import { Screen, withoutLeadingMention } from '../groups/screen.ts';
import { seenBefore } from '../inbox/duplicates.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { phrases } from '../phrases.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import type { Session } from '../sessions.ts';
import { type Admission, admit } from './admission.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { Interceptor } from './interceptor.ts';

/** Messages of one chat that may wait for an answer. Commands and approvals still work beyond it. */
const MAX_BACKLOG = 200;
/** Handling a message seldom waits for anything, so a backlog would otherwise be one long stall. */
const MESSAGES_PER_STRETCH = 5;

export class Pipeline implements Receiver {
  readonly #records: Records;
  readonly #interceptor: Interceptor;
  readonly #dispatcher: Dispatcher;
  readonly #screen: Screen;
  readonly #reserve: Reserve;
  readonly #drains = new Map<string, Promise<void>>();

  constructor(records: Records, interceptor: Interceptor, dispatcher: Dispatcher) {
    this.#records = records;
    this.#interceptor = interceptor;
    this.#dispatcher = dispatcher;
    this.#screen = new Screen(records);
    this.#reserve = new Reserve(records.dataFolder);
  }

  async receive(channel: Channel, messages: InboundMessage[], cursor?: { name: string; value: string }): Promise<void> {
    const { store } = this.#records;
    // A kill before this commit returns loses the batch, so nothing else is done in it.
    const keep = (): void =>
      store
        .commit(() => {
          if (cursor) store.run('INSERT OR REPLACE INTO cursors VALUES (?, ?)', cursor.name, cursor.value);
          return messages.map((message) => this.#store(channel, message));
        })
        .forEach((item) => this.#announce(item));
    try {
      await this.#withReserve(keep);
      // Lets the work on these messages commit first, so that one disk sync serves both.
      await setImmediate();
      await store.synced();
    } catch (error) {
      reportFault(this.#records, 'Storing new messages', error);
      throw error;
    }
  }

  connected(): void {
    this.#records.outbox.flush();
  }

  /** Picks up whatever the last leader left unfinished. */
  resume(): void {
    this.#reserve.fill();
    for (const contactId of this.#records.inbox.contactsWithWork()) {
      this.#interceptor.explainInterrupted(contactId);
      this.#dispatcher.resume(contactId);
      this.#wake(contactId);
    }
  }

  async stopped(): Promise<void> {
    await Promise.all(this.#drains.values());
  }

  /** On a full disk the batch in hand takes the reserve, and no other is fetched until that is back. */
  async #withReserve(write: () => void): Promise<void> {
    try {
      write();
    } catch (error) {
      if (!(error instanceof StoreError && error.fault === 'disk-full')) throw error;
      this.#reserve.release();
      write();
      await untilWritten(this.#records, 'Making room for new messages', () => this.#reserve.fill());
    }
  }

  /** Returns nothing for a duplicate. */
  #store(channel: Channel, message: InboundMessage): InboxItem | undefined {
    const { store, contacts, inbox, outbox, access, desk, clock } = this.#records;
    const contactId = contactIdOf(channel.id, message);
    if (seenBefore(store, contactId, message)) return undefined;
    const contact = contacts.ensure(channel.id, message);
    contacts.noteMessage(contact, message);
    if (contact.heardAt === 0 && access.roleOfChat(contact) === 'stranger' && !access.ownerCode(channel.id)) {
      desk.alert({ kind: 'stranger', contactId, name: contacts.get(contactId).name });
    }
    outbox.reopen(contactId, Math.min(message.createdAt, clock.now()));
    return inbox.add(contactId, message, clock.now());
  }

  #announce(item: InboxItem | undefined): void {
    const { log } = this.#records;
    if (!item) return log.info('A duplicate was dropped.');
    const { id, contactId, message } = item;
    log.info(`Message ${id}: received from ${contactId}, ${message.text.length} characters.`);
    log.debug(`Message ${id}: ${message.text}`);
    this.#wake(contactId);
  }

  #wake(contactId: string): void {
    if (this.#drains.has(contactId)) return;
    this.#drains.set(
      contactId,
      Promise.resolve().then(() => this.#drain(contactId)),
    );
  }

  async #drain(contactId: string): Promise<void> {
    const { inbox, clock, closing } = this.#records;
    let handled = 0;
    for (let item = inbox.nextNew(contactId); item && !closing.aborted; item = inbox.nextNew(contactId)) {
      try {
        await this.#handleOrExplain(item);
      } catch (error) {
        reportFault(this.#records, `Handling message ${item.id}`, error);
        await sleep(clock, DISK_RETRY_MS, closing);
      }
      if (++handled % MESSAGES_PER_STRETCH === 0) await setImmediate();
    }
    this.#drains.delete(contactId);
  }

  async #handleOrExplain(item: InboxItem): Promise<void> {
    const { contacts, access, outbox } = this.#records;
    const contact = contacts.get(item.contactId);
    try {
      await this.#handle(item, contact);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      this.#settle(item, `failed: ${describeError(error)}`, explainFailure(this.#records, contact, error));
    }
    if (isAdmitted(access.roleOfChat(contact))) outbox.flush(contact.id);
  }

  async #handle(item: InboxItem, contact: Contact): Promise<void> {
    const { sessions, inbox, settings } = this.#records;
    const bare = withoutLeadingMention(item);
    const admission = this.#admit(item, contact, this.#interceptor.isCommand(bare.message.text));
    if (admission.kind === 'turned-away')
      return this.#settle(item, `not taken, as ${admission.reason}`, admission.reply);

    const quoted = this.#quotedSession(item, contact);
    if (await this.#interceptor.intercept(bare, contact, quoted)) return;
    inbox.startSync();

    const { consumed, guides } = await this.#offerToApprovals(item, contact, quoted);
    if (consumed) return this.#settle(item, 'a reply to an approval');
    if (!guides && this.#records.features.some((feature) => feature.takesMessage?.(item))) {
      return this.#settle(item, 'the answer to a question');
    }

    if (inbox.count(contact.id, 'queued', 'link', 'gathering') >= MAX_BACKLOG) {
      return this.#settle(item, 'not taken, as too many wait', phrases[settings.get('language')].tooMany(MAX_BACKLOG));
    }
    this.#dispatcher.giveUpMenu(contact.id);
    await this.#dispatcher.dispatch(item, guides === undefined ? quoted : sessions.get(guides));
  }

  #admit(item: InboxItem, contact: Contact, isCommand: boolean): Admission {
    const { quotes, access } = this.#records;
    const admission = admit(this.#records, contact, item);
    if (admission.kind === 'turned-away') return admission;
    // Also what gets no answer can be quoted later, and is context in a group.
    const { id: messageId, createdAt: at, text, attachments, sender } = item.message;
    quotes.record({
      contactId: contact.id,
      messageId,
      at,
      text,
      attachment: attachments[0],
      speaker: access.speakerOf(contact, sender),
    });
    return this.#screen.judge(contact, item, isCommand);
  }

  #quotedSession({ message }: InboxItem, contact: Contact): Session | undefined {
    const { quotes, sessions, access } = this.#records;
    const sessionId = message.quote && quotes.resolve(contact.id, message.quote)?.sessionId;
    const session = sessionId === undefined ? undefined : sessions.find(sessionId);
    return session?.projectId === DAILY || isAdmin(access.roleOfChat(contact)) ? session : undefined;
  }

  async #offerToApprovals(
    item: InboxItem,
    contact: Contact,
    quoted?: Session,
  ): Promise<{ consumed: boolean; guides?: string }> {
    const { approvals, access, outbox, sessions, quotes, inbox } = this.#records;
    const { text, createdAt, sender, quote } = item.message;
    const continuesBurst = !text && inbox.count(contact.id, 'gathering') > 0;
    if (continuesBurst || !approvals.waitsOnPhone(contact.id) || !isAdmin(access.roleOf(contact.channel, sender.id))) {
      return { consumed: false };
    }
    // The phone may have the prompt before the service has told us so.
    await outbox.settled(contact.id);
    return approvals.hear(contact.id, {
      text,
      writtenAt: Math.min(createdAt, item.receivedAt),
      sessionId: (quoted ?? sessions.current(contact.id, contact.projectId))?.id,
      quoted: quote && (quotes.resolve(contact.id, quote)?.text ?? ''),
    });
  }

  #settle(item: InboxItem, fate: string, reply?: string): void {
    const { store, inbox, outbox, log } = this.#records;
    store.commit(() => {
      inbox.remove([item]);
      if (reply) outbox.notify(item.contactId, reply);
    });
    log.info(`Message ${item.id}: ${fate}.`);
  }
}
