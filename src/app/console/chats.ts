import { basename, join } from 'node:path';
import { isAdmitted } from '../../bridge/access.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Session } from '../../bridge/sessions.ts';
import { ATTACHMENTS_FOLDER, SHARED_ATTACHMENTS_FOLDER } from '../../bridge/turns/chat-files.ts';
import { loadPicture } from '../../models/pictures.ts';
import { type Send, sentBetween, stillToSend } from './sends.ts';
import { type Summary, summaryFinder } from './summary.ts';
import { clip, readStretch, type Stretch } from './timeline.ts';

export interface SessionRow extends Session {
  /** Empty for Daily. */
  projectName: string;
  /** Its contact's next message goes here. */
  current: boolean;
  busy: boolean;
}

export interface ChatView extends Stretch {
  session: SessionRow;
  sends: Send[];
  /** Messages that wait for their turn. */
  queued: { id: number; text: string }[];
  /** Why the last turn, typed at the desk, has no answer. */
  failure: string | undefined;
}

export interface ChatsApi {
  /** Of every contact and project, most recently used first and archived ones last. */
  sessions(keyword: string, limit: number): Promise<SessionRow[]>;
  /** Null once the session is deleted. Without `before`, it ends at the present. */
  read(sessionId: string, range: { before?: number; count: number }): Promise<ChatView | null>;
  /** A data: address, unless the picture is gone or very large. */
  picture(sessionId: string, name: string): Promise<string | undefined>;
  /** Goes on in the session from the desk. The answer stays at the desk. */
  ask(sessionId: string, text: string): Promise<void>;
  /** Sends the words to the contact as they are; no model sees them. */
  send(sessionId: string, text: string): Promise<void>;
  stop(sessionId: string): Promise<void>;
  summary(sessionId: string): Promise<Summary | undefined>;
  /** `at` names the summary that was edited. */
  editSummary(sessionId: string, edited: Summary): Promise<void>;
}

export function chatsApi(bridge: Bridge): ChatsApi {
  const { store, sessions, contacts, access, inbox, outbox, turns, dispatcher, transcripts, clock, desk } = bridge;
  const failures = new Map<string, string>();
  bridge.features.add({
    name: 'console',
    answered: ({ session }) => void failures.delete(session.id),
    explained({ session, items }, explanation) {
      if (items.some(({ notes }) => notes.fromDesk)) failures.set(session.id, explanation);
      else failures.delete(session.id);
    },
  });

  function writable(sessionId: string, text: string): Session {
    const session = sessions.get(sessionId);
    const contact = contacts.get(session.contactId);
    if (!text.trim()) throw new Error('There is nothing to send.');
    if (!isAdmitted(access.roleOfChat(contact))) throw new Error(`${contact.name} has not been admitted.`);
    return session;
  }

  return {
    sessions: async (keyword, limit) =>
      store
        .all<Session>(
          'SELECT * FROM sessions WHERE instr(lower(title), lower(?)) > 0 ORDER BY archived, usedAt DESC LIMIT ?',
          keyword.trim(),
          limit,
        )
        .map((session) => rowOf(bridge, session)),

    async read(sessionId, range) {
      const { messages, hasEarlier } = await readStretch(bridge, sessionId, range);
      const session = sessions.find(sessionId);
      if (!session) return null;
      const from = hasEarlier ? (messages[0]?.at ?? 0) : 0;
      const view = { session: rowOf(bridge, session), messages, hasEarlier, queued: [], failure: undefined };
      if (range.before !== undefined)
        return { ...view, sends: sentBetween(bridge, session, from, messages.at(-1)?.at ?? 0) };
      const taken = turns.stintOf(sessionId)?.turn?.items ?? [];
      const queued = inbox.queuedIn(sessionId).filter(({ id }) => !taken.some((item) => item.id === id));
      return {
        ...view,
        sends: [...sentBetween(bridge, session, from, Number.MAX_SAFE_INTEGER), ...stillToSend(bridge, session)],
        queued: queued.map(({ id, message }) => ({ id, text: clip(message.text) })),
        failure: view.session.busy ? undefined : failures.get(sessionId),
      };
    },

    async picture(sessionId, name) {
      const shared = bridge.settings.get('guests.sharedFolder');
      const folders = [
        join(contacts.folderOf(sessions.get(sessionId).contactId), ATTACHMENTS_FOLDER),
        ...(shared ? [SHARED_ATTACHMENTS_FOLDER, ATTACHMENTS_FOLDER].map((each) => join(shared, each)) : []),
      ];
      const paths = folders.map((folder) => join(folder, basename(name)));
      const picture = (await Promise.all(paths.map(loadPicture))).find(Boolean);
      return picture && `data:${picture.mimeType};base64,${picture.base64}`;
    },

    ask: async (sessionId, text) => void dispatcher.inject(writable(sessionId, text), text, { fromDesk: true }),
    send: async (sessionId, text) =>
      outbox.post({ contactId: writable(sessionId, text).contactId, sessionId, markdown: text }),
    async stop(sessionId) {
      turns.stop(sessionId);
      desk.changed('sessions');
    },

    summary: summaryFinder(transcripts),

    editSummary: (sessionId, { at, text }) =>
      transcripts.use(sessions.get(sessionId).id, async (transcript) => {
        const { summary } = transcript;
        if (!text.trim()) throw new Error('An empty summary would lose everything before it.');
        if (summary?.at !== at) throw new Error('The summary has changed since you began to edit it.');
        transcript.append({ ...summary, at: Math.max(clock.now(), at + 1), text: text.trim() });
        await transcript.synced();
      }),
  };
}

function rowOf({ sessions, contacts, projects, turns }: Bridge, session: Session): SessionRow {
  const { id, contactId, projectId } = session;
  return {
    ...session,
    projectName: projects.nameOf(projectId, ''),
    current: sessions.current(contactId, contacts.get(contactId).projectId)?.id === id,
    busy: turns.stintOf(id) !== undefined,
  };
}
