import { SECOND_MS, sleep } from '../../base/clock.ts';
import type { Language } from '../../base/language.ts';
import type { Sender } from '../../channels/channel.ts';
import { isAdmin } from '../access.ts';
import type { Contact } from '../contacts.ts';
import { reportFault } from '../core.ts';
import { explainFailure } from '../failure.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { numbered, readMenuReply, type Reply } from '../menus.ts';
import { joinBlocks } from '../outbox/plan.ts';
import { phrases } from '../phrases.ts';
import type { Records } from '../records.ts';
import { type Session, titleFrom } from '../sessions.ts';
import type { Dispatcher } from './dispatcher.ts';

/** The next message waits this long for a command, so that it sees the result; a slower one goes on beside it. */
const COMMAND_WAIT_MS = SECOND_MS;

export interface Caller {
  contact: Contact;
  sender: Sender;
  language: Language;
  /** The session of the answer that the command quotes. */
  quoted?: Session;
}

export interface CommandRunner {
  recognizes(text: string): boolean;
  /** A reply that needs no waiting is committed together with the command's effects. Empty text sends nothing. */
  run(line: string, caller: Caller): Reply | Promise<Reply>;
}

/** Answers commands and menu choices, with no model and whatever the agent is doing. */
export class Interceptor {
  readonly #records: Records;
  readonly #dispatcher: Dispatcher;
  readonly #commands: CommandRunner;

  constructor(records: Records, dispatcher: Dispatcher, commands: CommandRunner) {
    this.#records = records;
    this.#dispatcher = dispatcher;
    this.#commands = commands;
  }

  isCommand(text: string): boolean {
    return this.#commands.recognizes(text);
  }

  /** Returns false for a message that is neither. */
  async intercept(item: InboxItem, contact: Contact, quoted: Session | undefined): Promise<boolean> {
    const { store, menus, inbox, access, clock, settings, log } = this.#records;
    const say = phrases[settings.get('language')];
    const { text, sender } = item.message;
    const caller: Caller = { contact, sender, quoted, language: settings.get('language') };
    const menu = menus.of(contact.id);
    const reading = readMenuReply(menu, text, clock.now());
    if (reading.kind !== 'chosen' && this.isCommand(text)) {
      await this.#runCommand(item, caller, text);
      return true;
    }

    if (reading.kind === 'unrelated') return false;
    log.info(`Message ${item.id}: a reply to the menu (${reading.kind}).`);
    if (reading.kind === 'chosen' && reading.action.kind === 'command') {
      await this.#runCommand(item, caller, reading.action.command, true);
      return true;
    }
    store.commit(() => {
      if (reading.kind === 'out-of-range') return this.#reply(item, { text: say.menuRange(reading.count) });
      menus.close(contact.id);
      const offered = menu?.actions.flatMap((action) => (action.kind === 'place' ? [action.projectId] : [])) ?? [];
      const action = reading.kind === 'chosen' && isAdmin(access.roleOfChat(contact)) ? reading.action : undefined;
      if (action && action.kind !== 'command' && this.#dispatcher.choose(contact.id, action, offered))
        inbox.remove([item]);
      else this.#reply(item, { text: say.menuExpired });
    });
    return true;
  }

  /** A command that a crash cut off is not run again: the user is told and decides. */
  explainInterrupted(contactId: string): void {
    const { inbox, settings } = this.#records;
    for (const item of inbox.of(contactId, 'running')) {
      this.#reply(item, { text: phrases[settings.get('language')].commandInterrupted(titleFrom(item.message.text)) });
    }
  }

  async #runCommand(item: InboxItem, caller: Caller, line: string, fromMenu = false): Promise<void> {
    const { store, inbox, menus, clock, closing, log } = this.#records;
    const { contact } = caller;
    log.info(`Message ${item.id}: a command.`);
    const { pending } = store.commit(() => {
      if (fromMenu) menus.close(contact.id);
      const reply = this.#commands.run(line, caller);
      if (reply instanceof Promise) inbox.move(item, 'running');
      else this.#reply(item, reply);
      return { pending: reply instanceof Promise ? reply : undefined };
    });
    if (!pending) return;
    const done = new AbortController();
    void pending
      .catch((error: unknown): Reply => ({ text: explainFailure(this.#records, contact, error) }))
      .then((reply) => closing.aborted || this.#reply(item, reply))
      .catch((error: unknown) => reportFault(this.#records, `Answering message ${item.id}`, error))
      .finally(() => done.abort());
    await sleep(clock, COMMAND_WAIT_MS, done.signal);
  }

  #reply(item: InboxItem, { text, choices, nextPage }: Reply): void {
    const { store, inbox, menus, outbox, settings } = this.#records;
    const say = phrases[settings.get('language')];
    store.commit(() => {
      inbox.remove([item]);
      if (!choices?.length) return text && outbox.notify(item.contactId, text);
      this.#dispatcher.giveUpMenu(item.contactId);
      menus.open(
        item.contactId,
        choices.map(({ command }) => ({ kind: 'command', command })),
        nextPage,
      );
      const lines = choices.map(
        ({ label, detail, current }) => `${label}${current ? ' ★' : ''}${detail ? ` · ${detail}` : ''}`,
      );
      return outbox.notify(item.contactId, joinBlocks(text, numbered(lines), nextPage ? say.pickOrNext : say.pick));
    });
  }
}
