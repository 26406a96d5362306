import type { InboundMessage } from '../../channels/channel.ts';
import type { SqlValue, Store } from '../../store/store.ts';

export type InboxState =
  | 'new'
  /** A command that has begun and takes a while. */
  | 'running'
  /** A bare link, until the user says what to do with it. */
  | 'link'
  /** A picture or file, for a few seconds, in case words follow. */
  | 'gathering'
  /** Until the user picks a project from a menu. */
  | 'menu'
  /** In a session, until it is answered. */
  | 'queued'
  /** It brought its turn down too often. */
  | 'aside';

/** What the answer to a message has to say or do beyond the agent's words. */
export interface Notes {
  /** Routing took the contact into the message's project. */
  entered?: boolean;
  /** A project that routing offers in place of this one. */
  offer?: string;
  /** The user chose where it goes, so no automatism may move it. */
  placed?: boolean;
  /** The user has heard that its project's folder is gone. */
  stranded?: boolean;
  /** Typed at the desk: the answer stays there. */
  fromDesk?: boolean;
  header?: string;
  /** An answer with this tag replaces any that is still held. */
  replaces?: string;
}

export interface InboxItem {
  id: number;
  contactId: string;
  message: InboundMessage;
  receivedAt: number;
  state: InboxState;
  sessionId: string | null;
  /** How often work on it began and did not end. */
  attempts: number;
  notes: Notes;
}

type Row = Omit<InboxItem, 'message' | 'notes'> & { message: string; notes: string };

/** For the log. */
export const listIds = (items: readonly InboxItem[]): string => items.map(({ id }) => id).join(', ');

const inStates = (states: InboxState[]): string => `contactId = ? AND state IN (${states.map(() => '?').join(', ')})`;

/** Messages that still need their answer. One leaves in the same commit that puts its answer in the outbox. */
export class Inbox {
  readonly #store: Store;
  #sync: Promise<void> = Promise.resolve();

  constructor(store: Store) {
    this.#store = store;
  }

  add(contactId: string, message: InboundMessage, receivedAt: number): InboxItem {
    this.#store.run(
      "INSERT INTO inbox (contactId, message, receivedAt, state) VALUES (?, ?, ?, 'new')",
      contactId,
      JSON.stringify(message),
      receivedAt,
    );
    const id = this.#store.get<{ id: number }>('SELECT max(id) AS id FROM inbox')?.id ?? 0;
    return { id, contactId, message, receivedAt, state: 'new', sessionId: null, attempts: 0, notes: {} };
  }

  /** Starts the disk sync for the messages so far, which then runs while they are routed and read. */
  startSync(): void {
    this.#sync = this.#store.synced();
    // Whoever received the messages waits for the disk too, and reports a failure.
    this.#sync.catch(() => (this.#sync = Promise.resolve()));
  }

  synced(): Promise<void> {
    return this.#sync;
  }

  nextNew(contactId: string): InboxItem | undefined {
    return this.#select("contactId = ? AND state = 'new' ORDER BY id LIMIT 1", contactId)[0];
  }

  of(contactId: string, ...states: InboxState[]): InboxItem[] {
    return this.#select(`${inStates(states)} ORDER BY id`, contactId, ...states);
  }

  queuedIn(sessionId: string): InboxItem[] {
    return this.#select("sessionId = ? AND state = 'queued' ORDER BY id", sessionId);
  }

  count(contactId: string, ...states: InboxState[]): number {
    const sql = `SELECT count(*) AS count FROM inbox WHERE ${inStates(states)}`;
    return this.#store.get<{ count: number }>(sql, contactId, ...states)?.count ?? 0;
  }

  contactsWithWork(): string[] {
    const rows = this.#store.all<{ contactId: string }>("SELECT DISTINCT contactId FROM inbox WHERE state != 'aside'");
    return rows.map((row) => row.contactId);
  }

  sessionsWithWork(): string[] {
    const sql = "SELECT sessionId FROM inbox WHERE state = 'queued' GROUP BY sessionId ORDER BY min(id)";
    return this.#store.all<{ sessionId: string }>(sql).map((row) => row.sessionId);
  }

  move(item: InboxItem, state: InboxState, sessionId: string | null = null, notes: Notes = item.notes): void {
    const sql = 'UPDATE inbox SET state = ?, sessionId = ?, notes = ? WHERE id = ?';
    this.#store.run(sql, state, sessionId, JSON.stringify(notes), item.id);
  }

  countAttempt(items: readonly InboxItem[], by: 1 | -1 = 1): void {
    this.#forEach(items, 'UPDATE inbox SET attempts = attempts + ? WHERE id = ?', by);
  }

  remove(items: readonly InboxItem[]): void {
    this.#forEach(items, 'DELETE FROM inbox WHERE id = ?');
  }

  #forEach(items: readonly InboxItem[], sql: string, ...params: SqlValue[]): void {
    this.#store.commit(() => {
      for (const { id } of items) this.#store.run(sql, ...params, id);
    });
  }

  #select(condition: string, ...params: SqlValue[]): InboxItem[] {
    return this.#store.all<Row>(`SELECT * FROM inbox WHERE ${condition}`, ...params).map((row) => ({
      ...row,
      message: JSON.parse(row.message) as InboundMessage,
      notes: JSON.parse(row.notes) as Notes,
    }));
  }
}
