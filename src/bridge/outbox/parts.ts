import { randomUUID } from 'node:crypto';
import type { Store } from '../../store/store.ts';
import type { Planned } from './plan.ts';

export interface Envelope {
  contactId: string;
  sessionId?: string | null;
  /** A command's reply: it goes ahead of answers that are waiting. */
  urgent?: boolean;
  /** Names the letter, to withdraw it or to hear of its delivery. */
  tag?: string | null;
}

/** One send. Its content and client id are fixed before the first attempt, so that a retry is the same message. */
export interface Part {
  id: number;
  contactId: string;
  sessionId: string | null;
  tag: string | null;
  clientId: string;
  content: Planned;
  /** An attempt may have reached the service. */
  inDoubt: 0 | 1;
  /** A refusal may have used up the client id, which it has to keep: a later success proves nothing. */
  refusedInDoubt: 0 | 1;
}

const newClientId = (): string => `wechat-bridge:${randomUUID()}`;

/** The outbox's rows, in the order they go out. */
export class Parts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Goes last, or where the part with the id `place` stood. */
  add({ contactId, sessionId, urgent, tag }: Envelope, content: Planned, place?: number): void {
    this.#store.run(
      'INSERT INTO outbox (contactId, sessionId, clientId, content, urgent, tag, place) VALUES (?, ?, ?, ?, ?, ?, ?)',
      contactId,
      sessionId ?? null,
      newClientId(),
      JSON.stringify(content),
      Number(urgent ?? false),
      tag ?? null,
      place ?? null,
    );
  }

  next(contactId: string, { pastFiles = false } = {}): Part | undefined {
    const kinds = pastFiles ? "AND content ->> 'kind' IN ('text', 'document')" : '';
    const row = this.#store.get<Omit<Part, 'content'> & { content: string }>(
      `SELECT * FROM outbox WHERE contactId = ? ${kinds} ORDER BY urgent DESC, coalesce(place, id), id LIMIT 1`,
      contactId,
    );
    return row && { ...row, content: JSON.parse(row.content) as Planned };
  }

  count(contactId: string): number {
    const sql = 'SELECT count(*) AS count FROM outbox WHERE contactId = ?';
    return this.#store.get<{ count: number }>(sql, contactId)?.count ?? 0;
  }

  hasTag(tag: string): boolean {
    return this.#store.get('SELECT 1 FROM outbox WHERE tag = ? LIMIT 1', tag) !== undefined;
  }

  contactIds(): string[] {
    return this.#store.all<{ contactId: string }>('SELECT DISTINCT contactId FROM outbox').map((row) => row.contactId);
  }

  filePaths(): string[] {
    const sql = "SELECT content ->> 'path' AS path FROM outbox WHERE path IS NOT NULL";
    return this.#store.all<{ path: string }>(sql).map((row) => row.path);
  }

  setInDoubt({ id }: Part, inDoubt: 0 | 1): void {
    this.#store.run('UPDATE outbox SET inDoubt = ? WHERE id = ?', inDoubt, id);
  }

  /** The service may have used the id up in refusing it, and would then drop the real send as a repeat. */
  noteRefusal({ id, inDoubt }: Part): void {
    if (inDoubt) this.#store.run('UPDATE outbox SET refusedInDoubt = 1 WHERE id = ?', id);
    else this.#store.run('UPDATE outbox SET clientId = ? WHERE id = ?', newClientId(), id);
  }

  remove({ id }: Part): void {
    this.#store.run('DELETE FROM outbox WHERE id = ?', id);
  }

  removeTagged(prefix: string): void {
    this.#store.run('DELETE FROM outbox WHERE instr(tag, ?) = 1', prefix);
  }
}
