import { randomUUID } from 'node:crypto';
import { updateRow } from '../store/update-row.ts';
import { truncate } from '../text/chunk.ts';
import type { Core } from './core.ts';

const TITLE_CHARS = 24;

export interface Session {
  id: string;
  contactId: string;
  /** For life. */
  projectId: string;
  /** Empty until the first message. */
  title: string;
  usedAt: number;
  archived: 0 | 1;
  /** Routing chose it, and the user has not yet agreed to an edit there. */
  autoRouted: 0 | 1;
  /** What the user did since the last turn, such as /undo. The model reads it with the next message. */
  news: string;
}

export interface SessionQuery {
  projectId: string;
  contactId?: string;
  archived?: boolean;
  keyword?: string;
  offset?: number;
  limit: number;
}

export function titleFrom(text: string): string {
  // The slice keeps the cost the same for a message of any length.
  return truncate(
    text
      .trim()
      .slice(0, 20 * TITLE_CHARS)
      .replace(/\s+/g, ' '),
    TITLE_CHARS,
  );
}

/** Sessions, and each contact's current one in each project. */
export class Sessions {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  get(id: string): Session {
    const session = this.find(id);
    if (!session) throw new Error('That session no longer exists.');
    return session;
  }

  find(id: string): Session | undefined {
    return this.#core.store.get('SELECT * FROM sessions WHERE id = ?', id);
  }

  list({ projectId, contactId, archived = false, keyword = '', offset = 0, limit }: SessionQuery): Session[] {
    return this.#core.store.all(
      `SELECT * FROM sessions WHERE projectId = ?1 AND archived = ?2 AND (?3 IS NULL OR contactId = ?3)
       AND instr(lower(title), lower(?4)) > 0 ORDER BY usedAt DESC, rowid DESC LIMIT ?5 OFFSET ?6`,
      projectId,
      Number(archived),
      contactId ?? null,
      keyword,
      limit,
      offset,
    );
  }

  countByProject(): Map<string, number> {
    const rows = this.#core.store.all<{ projectId: string; count: number }>(
      'SELECT projectId, count(*) AS count FROM sessions GROUP BY projectId',
    );
    return new Map(rows.map(({ projectId, count }) => [projectId, count]));
  }

  current(contactId: string, projectId: string): Session | undefined {
    return this.#core.store.get(
      'SELECT s.* FROM pointers p JOIN sessions s ON s.id = p.sessionId WHERE p.contactId = ? AND p.projectId = ?',
      contactId,
      projectId,
    );
  }

  currentOrNew(contactId: string, projectId: string): Session {
    return this.current(contactId, projectId) ?? this.startNew(contactId, projectId);
  }

  startNew(contactId: string, projectId: string): Session {
    return this.#core.store.commit(() => {
      const session = this.create(contactId, projectId);
      this.makeCurrent(session);
      return session;
    });
  }

  /** Leaves the contact's pointers alone. */
  create(contactId: string, projectId: string): Session {
    const { store, clock, desk } = this.#core;
    const id = randomUUID();
    store.run(
      'INSERT INTO sessions (id, contactId, projectId, usedAt) VALUES (?, ?, ?, ?)',
      id,
      contactId,
      projectId,
      clock.now(),
    );
    desk.changed('sessions');
    return this.get(id);
  }

  makeCurrent({ id, contactId, projectId }: Session): void {
    this.#core.store.run('INSERT OR REPLACE INTO pointers VALUES (?, ?, ?)', contactId, projectId, id);
    this.update(id, { archived: 0 });
  }

  update(id: string, fields: Partial<Omit<Session, 'id' | 'contactId' | 'projectId'>>): void {
    updateRow(this.#core.store, 'sessions', id, fields);
    this.#core.desk.changed('sessions');
  }

  tellModel(id: string, line: string): void {
    const lines = new Set([...(this.find(id)?.news.split('\n') ?? []), line]);
    this.update(id, { news: [...lines].join('\n').trim() });
  }

  archive(id: string): void {
    this.#core.store.commit(() => {
      this.#core.store.run('DELETE FROM pointers WHERE sessionId = ?', id);
      this.update(id, { archived: 1 });
    });
  }

  delete(id: string): void {
    const { store, desk } = this.#core;
    store.commit(() => {
      for (const table of ['pointers', 'grants', 'quotable']) store.run(`DELETE FROM ${table} WHERE sessionId = ?`, id);
      store.run('DELETE FROM sessions WHERE id = ?', id);
    });
    desk.changed('sessions');
  }
}
