import { randomUUID } from 'node:crypto';
import { SECOND_MS } from '../../base/clock.ts';
import { isAdmin } from '../../bridge/access.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Feature } from '../../bridge/feature.ts';
import type { InboxItem } from '../../bridge/inbox/inbox.ts';
import { phrases } from './phrases.ts';

/** A window that has not looked for its answer in this long is gone, and its question must not swallow a message. */
const ASKER_GONE_MS = 15 * SECOND_MS;

const MAX_QUESTION_CHARS = 2000;

interface Question {
  id: string;
  contactId: string;
  askedAt: number;
  answer: string | null;
}

export type QuestionState = { kind: 'open' } | { kind: 'answered'; text: string } | { kind: 'gone' };

const tagOf = (id: string): string => `question:${id};`;

/** Questions of agents in the editor, one at a time in a chat. They are stored, so that they outlive a handover. */
export class Questions {
  readonly #bridge: Bridge;
  readonly #startedAt: number;
  readonly #lookedAt = new Map<string, number>();

  readonly feature: Feature = { name: 'questions', takesMessage: (item) => this.#takeAnswer(item) };

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.#startedAt = bridge.clock.now();
  }

  /** Returns the question's id. */
  ask(contactId: string, text: string): string {
    const { store, outbox, dispatcher, menus, settings, clock } = this.#bridge;
    const obstacle = this.#obstacle(contactId, text);
    if (obstacle) throw new Error(obstacle);
    const say = phrases[settings.get('language')];
    const id = randomUUID();
    store.commit(() => {
      // An open menu would take a numbered answer for itself.
      dispatcher.giveUpMenu(contactId);
      menus.close(contactId);
      store.run('INSERT OR REPLACE INTO questions VALUES (?, ?, ?, NULL)', contactId, id, clock.now());
      outbox.post({
        contactId,
        tag: tagOf(id),
        urgent: true,
        header: say.question,
        markdown: text,
        footer: say.howToAnswer,
      });
    });
    this.#lookedAt.set(contactId, clock.now());
    return id;
  }

  look(id: string): QuestionState {
    const question = this.#find('id', id);
    if (!question) return { kind: 'gone' };
    this.#lookedAt.set(question.contactId, this.#bridge.clock.now());
    return question.answer === null ? { kind: 'open' } : { kind: 'answered', text: question.answer };
  }

  close(id: string): void {
    const { store, outbox, settings } = this.#bridge;
    const question = this.#find('id', id);
    if (!question) return;
    const isUnsent = outbox.isUnsent(tagOf(id));
    store.commit(() => {
      store.run('DELETE FROM questions WHERE id = ?', id);
      if (question.answer !== null) return;
      if (isUnsent) outbox.withdraw(tagOf(id));
      else outbox.notify(question.contactId, phrases[settings.get('language')].questionClosed);
    });
  }

  #obstacle(contactId: string, text: string): string | undefined {
    const { contacts, access, channels, outbox } = this.#bridge;
    const contact = contacts.get(contactId);
    if (!text.trim() || text.length > MAX_QUESTION_CHARS)
      return `A question has 1 to ${MAX_QUESTION_CHARS} characters.`;
    if (!isAdmin(access.roleOfChat(contact))) return 'Only the owner or an admin can be asked.';
    if (channels.statusOf(contact.channel).state !== 'connected')
      return 'The chat is not connected. Ask in the editor.';
    if (outbox.standing(contactId).left === 0)
      return 'The chat takes no messages until the user writes. Ask in the editor.';
    return this.#awaited(contactId) && 'Another question is still waiting for its answer.';
  }

  #takeAnswer({ contactId, message, receivedAt }: InboxItem): boolean {
    const { store, quotes, outbox, settings } = this.#bridge;
    const question = this.#awaited(contactId);
    if (question?.answer !== null || !message.text.trim()) return false;
    if (Math.min(message.createdAt, receivedAt) < question.askedAt) return false;
    if (message.quote && quotes.resolve(contactId, message.quote)?.sessionId) return false;
    store.commit(() => {
      store.run('UPDATE questions SET answer = ? WHERE id = ?', message.text, question.id);
      outbox.notify(contactId, phrases[settings.get('language')].passedOn);
    });
    return true;
  }

  #awaited(contactId: string): Question | undefined {
    const silentMs = this.#bridge.clock.now() - (this.#lookedAt.get(contactId) ?? this.#startedAt);
    return silentMs < ASKER_GONE_MS ? this.#find('contactId', contactId) : undefined;
  }

  #find(column: 'id' | 'contactId', value: string): Question | undefined {
    return this.#bridge.store.get(`SELECT * FROM questions WHERE ${column} = ?`, value);
  }
}
