import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { InboundMessage, Recipient } from '../channels/channel.ts';
import { updateRow } from '../store/update-row.ts';
import type { Core } from './core.ts';
import { DAILY } from './projects.ts';

/** A chat, private or group, and where its next message goes. */
export interface Contact {
  id: string;
  channel: string;
  chatId: string;
  isGroup: 0 | 1;
  name: string;
  projectId: string;
  stayUntil: number;
  /** When the user last chose a project or session by hand. */
  switchedAt: number;
  heardAt: number;
  replyContext: string | null;
}

type Chat = Pick<InboundMessage, 'chatId' | 'isGroup'>;

/** A group never shares an id with a private chat, whatever the service calls it. */
export function contactIdOf(channel: string, { chatId, isGroup }: Chat): string {
  return isGroup ? `${channel}:group:${chatId}` : `${channel}:${chatId}`;
}

export function recipientOf({ chatId, replyContext }: Contact): Recipient {
  return { chatId, replyContext: replyContext ?? undefined };
}

export class Contacts {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  get(id: string): Contact {
    const contact = this.find(id);
    if (!contact) throw new Error(`There is no contact ${id}.`);
    return contact;
  }

  find(id: string): Contact | undefined {
    return this.#core.store.get('SELECT * FROM contacts WHERE id = ?', id);
  }

  list(): Contact[] {
    return this.#core.store.all('SELECT * FROM contacts ORDER BY heardAt DESC');
  }

  ensure(channel: string, chat: Chat): Contact {
    const id = contactIdOf(channel, chat);
    const known = this.find(id);
    if (known) return known;
    this.#core.store.run(
      'INSERT INTO contacts (id, channel, chatId, isGroup, name, projectId) VALUES (?, ?, ?, ?, ?, ?)',
      id,
      channel,
      chat.chatId,
      Number(chat.isGroup),
      chat.chatId,
      DAILY,
    );
    this.#core.desk.changed('contacts', 'state');
    return this.get(id);
  }

  noteMessage(contact: Contact, { chatName, isGroup, sender, replyContext }: InboundMessage): void {
    const name = chatName ?? (isGroup ? undefined : (sender.remark ?? sender.nickname));
    this.update(contact.id, {
      name: name ?? contact.name,
      heardAt: this.#core.clock.now(),
      replyContext: replyContext ?? contact.replyContext,
    });
  }

  update(id: string, fields: Partial<Omit<Contact, 'id' | 'channel' | 'chatId' | 'isGroup'>>): void {
    updateRow(this.#core.store, 'contacts', id, fields);
    this.#core.desk.changed('contacts', 'state');
  }

  /** The chat's own folder: Daily's workplace, with its attachments and its outbox. */
  folderOf(id: string): string {
    return join(this.#core.dataFolder, 'chats', createHash('sha256').update(id).digest('hex').slice(0, 16));
  }
}
