import type { Bridge } from '../bridge/bridge.ts';
import { DAILY } from '../bridge/projects.ts';
import type { BridgeApi } from './api.ts';
import type { OpenFolders } from './open-folders.ts';
import { sessionMarkdown } from './session-markdown.ts';

const MAX_TITLE_CHARS = 200;

export function projectsApi({ projects, sessions, router }: Bridge, folders: OpenFolders): BridgeApi['projects'] {
  return {
    async list() {
      const counts = sessions.countByProject();
      return [...new Set([DAILY, ...projects.open.map(({ id }) => id), ...counts.keys()])].map((id) => ({
        id,
        name: projects.nameOf(id, ''),
        open: projects.isAvailable(id),
        mode: projects.modeOf(id),
        sessionCount: counts.get(id) ?? 0,
      }));
    },
    refresh: () => folders.refresh(),
    touch: async (projectIds) => projectIds.forEach((id) => router.touch(id)),
    setMode: async (projectId, mode) => projects.setModeAtDesk(projectId, mode),
  };
}

export function sessionsApi(bridge: Bridge, commands: BridgeApi['commands']): BridgeApi['sessions'] {
  const { sessions, contacts, turns, transcripts, changes, settings } = bridge;
  return {
    list: async (query) =>
      sessions.list(query).map((session) => ({
        ...session,
        current: sessions.current(session.contactId, contacts.get(session.contactId).projectId)?.id === session.id,
        busy: turns.stintOf(session.id) !== undefined,
      })),
    async switchTo(sessionId) {
      await commands.run(sessions.get(sessionId).contactId, `/resume ${sessionId}`, settings.get('language'));
    },
    rename: async (sessionId, title) => sessions.update(sessionId, { title: title.trim().slice(0, MAX_TITLE_CHARS) }),
    setArchived: async (sessionId, archived) =>
      archived ? sessions.archive(sessionId) : sessions.update(sessionId, { archived: 0 }),
    async delete(sessionId) {
      if (bridge.inbox.queuedIn(sessionId).length > 0)
        throw new Error('This session still has work to do. Stop it first.');
      sessions.delete(sessionId);
      await Promise.all([transcripts.delete(sessionId), changes.delete(sessionId)]);
    },
    markdown: (sessionId, language, earlier) => sessionMarkdown(bridge, sessionId, language, earlier),
    changedFiles: async (sessionId) =>
      (await changes.files(sessionId)).map(({ path, beforePath }) => ({ path, before: beforePath })),
  };
}
