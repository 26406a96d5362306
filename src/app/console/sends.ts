import type { Bridge } from '../../bridge/bridge.ts';
import type { Planned } from '../../bridge/outbox/plan.ts';
import type { Quotable } from '../../bridge/quotes.ts';
import type { Session } from '../../bridge/sessions.ts';

const MAX_SENDS = 300;

/** One bubble on the phone, or one that is on its way there. */
export interface Send {
  id: string;
  /** As formatted for the chat; for a file, its name. */
  text: string;
  /** `unconfirmed` went out and the service gave no receipt; `held` waits for the contact's next message. */
  state: 'sent' | 'unconfirmed' | 'sending' | 'held';
  at?: number;
}

/** Oldest first. Only recent sends are on record. */
export function sentBetween({ store }: Bridge, session: Session, from: number, until: number): Send[] {
  const rows = store.all<{ id: number; at: number; content: string; messageId: string | null }>(
    'SELECT * FROM quotable WHERE contactId = ? AND sessionId = ? AND at >= ? AND at <= ? ORDER BY id DESC LIMIT ?',
    session.contactId,
    session.id,
    from,
    until,
    MAX_SENDS,
  );
  return rows.reverse().map(({ id, at, content, messageId }) => ({
    id: `sent ${id}`,
    at,
    text: (JSON.parse(content) as Quotable).text,
    state: messageId === null ? 'unconfirmed' : 'sent',
  }));
}

export function stillToSend({ store, outbox }: Bridge, session: Session): Send[] {
  const state = outbox.standing(session.contactId).left === 0 ? 'held' : 'sending';
  const rows = store.all<{ id: number; content: string }>(
    'SELECT id, content FROM outbox WHERE contactId = ? AND sessionId = ? ORDER BY urgent DESC, id LIMIT ?',
    session.contactId,
    session.id,
    MAX_SENDS,
  );
  return rows.map(({ id, content }) => {
    const part = JSON.parse(content) as Planned;
    return { id: `waiting ${id}`, state, text: part.kind === 'text' ? part.text : part.name };
  });
}
