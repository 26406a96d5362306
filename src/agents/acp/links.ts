import type { Store } from '../../store/store.ts';

/** Ties a session of the bridge to the agent's own. */
export interface Link {
  agentId: string;
  remoteId: string;
  /** Of the instructions that it was last given. */
  instructionsDigest: string;
}

export interface Links {
  get(sessionId: string): Link | undefined;
  set(sessionId: string, link: Link): void;
  forget(sessionId: string): void;
}

export function storedLinks(store: Store): Links {
  return {
    get: (sessionId) =>
      store.get('SELECT agentId, remoteId, instructionsDigest FROM agent_sessions WHERE sessionId = ?', sessionId),
    set(sessionId, { agentId, remoteId, instructionsDigest }) {
      const sql = 'INSERT OR REPLACE INTO agent_sessions VALUES (?, ?, ?, ?)';
      store.commit(() => {
        store.run(sql, sessionId, agentId, remoteId, instructionsDigest);
        store.run('DELETE FROM agent_sessions WHERE sessionId NOT IN (SELECT id FROM sessions)');
      });
    },
    forget: (sessionId) => void store.run('DELETE FROM agent_sessions WHERE sessionId = ?', sessionId),
  };
}
