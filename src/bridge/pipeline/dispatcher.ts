import { MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import type { Situation } from '../../routing/decide.ts';
import type { Router } from '../../routing/router.ts';
import { isAdmin } from '../access.ts';
import type { Contact } from '../contacts.ts';
import { reportFault } from '../core.ts';
import { type InboxItem, listIds, type Notes } from '../inbox/inbox.ts';
import { MENU_LIFE_MS, type MenuAction, numbered } from '../menus.ts';
import { joinBlocks } from '../outbox/plan.ts';
import { phrases } from '../phrases.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import { type Session, titleFrom } from '../sessions.ts';
import type { Turns } from '../turns/turns.ts';

/** WeChat sends a picture and the words about it as separate messages. */
const CAPTION_WAIT_MS = 4 * SECOND_MS;

/** A /home within this time says that the automatic switch was wrong. */
const REGRET_MS = 3 * MINUTE_MS;

/** After this long, the next message is no longer about the link. */
const LINK_LIFE_MS = 30 * MINUTE_MS;

/** Chinese words follow a link with no space. */
const BARE_LINK = /^https?:\/\/[!-~]+$/i;

export function situationOf({ projectId, stayUntil, switchedAt }: Contact, now: number): Situation {
  return {
    currentProjectId: projectId === DAILY ? undefined : projectId,
    pinned: stayUntil > now,
    manualSwitchAt: switchedAt,
  };
}

/** Takes a message to its session: at once, or after it has waited for a caption, an instruction or a choice. */
export class Dispatcher {
  readonly #records: Records;
  readonly #turns: Turns;
  readonly #router: Router;
  readonly #timers = new Map<string, Disposable>();
  readonly #lastSwitch = new Map<string, { text: string; projectId: string; at: number }>();

  constructor(records: Records, turns: Turns, router: Router) {
    this.#records = records;
    this.#turns = turns;
    this.#router = router;
  }

  /** `chosen` is a session that the message itself points to, by a quote or as guidance. */
  async dispatch(item: InboxItem, chosen: Session | undefined): Promise<void> {
    const { store, inbox, contacts, menus, settings, projects, access, clock } = this.#records;
    const { text, attachments, quote } = item.message;
    if (!chosen && !text && !attachments.some(({ kind }) => kind === 'voice')) return this.#gather(item);
    const isBareLink =
      !chosen && !quote && BARE_LINK.test(text.trim()) && inbox.count(item.contactId, 'gathering') === 0;
    if (isBareLink && !item.message.isGroup && settings.get('reply.holdLinks')) return this.#holdLink(item);

    const contact = contacts.get(item.contactId);
    const routable = !chosen && projects.open.length > 0 && isAdmin(access.roleOfChat(contact));
    const decision = routable ? await this.#router.decide({ text, ...situationOf(contact, clock.now()) }) : undefined;

    store.commit(() => {
      const items = [...this.#heldFor(item), item];
      menus.close(contact.id);
      // The desk may have moved the contact while a similarity service was thinking.
      const unmoved = contacts.get(contact.id).switchedAt === contact.switchedAt;
      if (unmoved && decision?.kind === 'switch') return this.enter(items, decision.projectId, decision.named);
      if (unmoved && decision?.kind === 'menu') return this.askWhere(items, decision.projectIds);
      const offer = decision?.kind === 'offer' ? decision.projectId : undefined;
      this.queue(items, chosen ?? this.currentSession(contact.id), { offer, placed: chosen && true });
    });
  }

  currentSession(contactId: string): Session {
    return this.#records.sessions.currentOrNew(contactId, this.projectOf(this.#records.contacts.get(contactId)));
  }

  /** A guest is always in Daily, even one who was an admin a moment ago. */
  projectOf(contact: Contact): string {
    return isAdmin(this.#records.access.roleOfChat(contact)) ? contact.projectId : DAILY;
  }

  queue(items: readonly InboxItem[], session: Session, notes: Notes = {}): void {
    const { store, inbox, sessions, clock, log } = this.#records;
    const title = session.title || titleFrom(items.findLast(({ message }) => message.text)?.message.text ?? '');
    store.commit(() => {
      for (const item of items) inbox.move(item, 'queued', session.id, notes);
      sessions.update(session.id, { title, usedAt: clock.now() });
    });
    log.info(`Message ${listIds(items)}: queued in session ${session.id}.`);
    this.#turns.wake(session.id);
  }

  /** Queues words that came from no channel, such as a job's or the desk's, as if the contact had sent them. */
  inject(session: Session, text: string, notes: Notes, senderId?: string): InboxItem {
    const { store, inbox, contacts, clock } = this.#records;
    const { id, chatId, isGroup } = contacts.get(session.contactId);
    const message = {
      chatId,
      isGroup: isGroup === 1,
      sender: { id: senderId ?? chatId },
      createdAt: clock.now(),
      text,
      attachments: [],
    };
    return store.commit(() => {
      const item = inbox.add(id, message, clock.now());
      this.queue([item], session, { placed: true, ...notes });
      return item;
    });
  }

  /** An automatic switch. */
  enter(items: readonly InboxItem[], projectId: string, named: boolean): void {
    const { contacts, sessions, clock } = this.#records;
    const last = items.at(-1);
    if (!last) return;
    const session = sessions.currentOrNew(last.contactId, projectId);
    contacts.update(last.contactId, { projectId });
    sessions.update(session.id, { autoRouted: named ? 0 : 1 });
    this.queue(items, session, { entered: true });
    this.#lastSwitch.set(last.contactId, { text: last.message.text, projectId, at: clock.now() });
  }

  askWhere(items: readonly InboxItem[], projectIds: string[]): void {
    const { inbox, menus, outbox, projects, settings, log } = this.#records;
    const contactId = items[0]?.contactId;
    if (!contactId) return;
    const say = phrases[settings.get('language')];
    const places = [...projectIds, DAILY];
    for (const item of items) inbox.move(item, 'menu');
    menus.open(
      contactId,
      places.map((projectId) => ({ kind: 'place', projectId })),
    );
    outbox.notify(
      contactId,
      joinBlocks(say.whichProject, numbered(places.map((id) => projects.nameOf(id, say.stayInDaily)))),
    );
    log.info(`Message ${listIds(items)}: waits for a choice of project.`);
    this.#later(`menu ${contactId}`, MENU_LIFE_MS, () => this.giveUpMenu(contactId));
  }

  /** Carries out a menu choice that is about messages. Returns false when they have gone their way meanwhile. */
  choose(contactId: string, action: Exclude<MenuAction, { kind: 'command' }>, offered: string[]): boolean {
    const { contacts, sessions, clock } = this.#records;
    const { projectId } = action;
    const items = this.#itemsFor(contactId, action);
    const last = items.at(-1);
    if (!last) return false;
    const session = sessions.currentOrNew(contactId, projectId);
    contacts.update(contactId, { projectId, switchedAt: clock.now() });
    this.queue(items, session, { placed: true, entered: projectId !== DAILY });
    if (action.kind === 'place' && action.strandedIn) return true;
    const rejected = offered.filter((id) => id !== projectId && id !== DAILY);
    this.#router.learn(last.message.text, projectId === DAILY ? undefined : projectId, rejected);
    return true;
  }

  /** A message whose menu goes unanswered goes where the user has switched to, or else to Daily: never nowhere. */
  giveUpMenu(contactId: string, projectId = DAILY): void {
    const { store, inbox, sessions, menus, clock } = this.#records;
    const items = inbox.of(contactId, 'menu');
    if (items.length === 0) return;
    store.commit(() => {
      // An expired menu stays, for the hint that a late number gets.
      if ((menus.of(contactId)?.expiresAt ?? 0) > clock.now() + SECOND_MS) menus.close(contactId);
      this.queue(items, sessions.currentOrNew(contactId, projectId), { placed: true });
    });
  }

  wentHome({ id: contactId, projectId }: Contact): void {
    const last = this.#lastSwitch.get(contactId);
    this.#lastSwitch.delete(contactId);
    if (last?.projectId === projectId && this.#records.clock.now() - last.at < REGRET_MS)
      this.#router.learn(last.text, undefined, [last.projectId]);
  }

  /** Sets the timers again after a restart. */
  resume(contactId: string): void {
    const { menus, clock } = this.#records;
    this.#awaitCaption(contactId);
    this.#later(`menu ${contactId}`, (menus.of(contactId)?.expiresAt ?? 0) - clock.now(), () =>
      this.giveUpMenu(contactId),
    );
  }

  close(): void {
    for (const timer of this.#timers.values()) timer[Symbol.dispose]();
  }

  #itemsFor(contactId: string, action: Exclude<MenuAction, { kind: 'command' }>): InboxItem[] {
    const { inbox, clock } = this.#records;
    if (action.kind === 'forward') return [inbox.add(contactId, action.message, clock.now())];
    if (!action.strandedIn) return inbox.of(contactId, 'menu');
    return this.#turns.stintOf(action.strandedIn) ? [] : inbox.queuedIn(action.strandedIn);
  }

  #heldFor({ contactId, message, receivedAt }: InboxItem): InboxItem[] {
    const { inbox } = this.#records;
    const held = inbox.of(contactId, 'link', 'gathering');
    const stale = held.filter((item) => item.state === 'link' && receivedAt - item.receivedAt > LINK_LIFE_MS);
    inbox.remove(stale);
    return held.filter((item) => !stale.includes(item) && item.message.sender.id === message.sender.id);
  }

  #holdLink(item: InboxItem): void {
    const { store, inbox, outbox, settings, log } = this.#records;
    store.commit(() => {
      inbox.move(item, 'link');
      outbox.notify(item.contactId, phrases[settings.get('language')].linkHeld);
    });
    log.info(`Message ${item.id}: a bare link, held for an instruction.`);
  }

  #gather(item: InboxItem): void {
    this.#records.inbox.move(item, 'gathering', this.currentSession(item.contactId).id);
    this.#records.log.info(`Message ${item.id}: waits for a caption.`);
    this.#awaitCaption(item.contactId);
  }

  #awaitCaption(contactId: string): void {
    this.#later(`caption ${contactId}`, CAPTION_WAIT_MS, () => {
      const { inbox, sessions } = this.#records;
      for (const [sessionId, items] of Map.groupBy(inbox.of(contactId, 'gathering'), (item) => item.sessionId)) {
        this.queue(items, sessions.find(sessionId ?? '') ?? this.currentSession(contactId));
      }
    });
  }

  #later(key: string, delayMs: number, action: () => void): void {
    this.#timers.get(key)?.[Symbol.dispose]();
    const timer = this.#records.clock.after(Math.max(0, delayMs), () => {
      this.#timers.delete(key);
      try {
        action();
      } catch (error) {
        reportFault(this.#records, 'Queueing a waiting message', error);
        this.#later(key, CAPTION_WAIT_MS, action);
      }
    });
    this.#timers.set(key, timer);
  }
}
