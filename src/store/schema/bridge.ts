export const bridgeTables = `
CREATE TABLE cursors (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE owners (channel TEXT PRIMARY KEY, userId TEXT NOT NULL);

CREATE TABLE contacts (
  id TEXT PRIMARY KEY, channel TEXT NOT NULL, chatId TEXT NOT NULL, isGroup INTEGER NOT NULL, name TEXT NOT NULL,
  projectId TEXT NOT NULL, stayUntil INTEGER NOT NULL DEFAULT 0, switchedAt INTEGER NOT NULL DEFAULT 0,
  heardAt INTEGER NOT NULL DEFAULT 0, replyContext TEXT
);
CREATE TABLE chat_settings (contactId TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (contactId, key));
CREATE TABLE menus (contactId TEXT PRIMARY KEY, menu TEXT NOT NULL);

CREATE TABLE projects (
  id TEXT PRIMARY KEY, mode TEXT NOT NULL DEFAULT 'ask', fullAutoUnlocked INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE sessions (
  id TEXT PRIMARY KEY, contactId TEXT NOT NULL, projectId TEXT NOT NULL, title TEXT NOT NULL DEFAULT '',
  usedAt INTEGER NOT NULL, archived INTEGER NOT NULL DEFAULT 0, autoRouted INTEGER NOT NULL DEFAULT 0,
  news TEXT NOT NULL DEFAULT ''
);
CREATE INDEX sessions_by_project ON sessions (projectId, archived, usedAt);
CREATE TABLE pointers (contactId TEXT, projectId TEXT, sessionId TEXT NOT NULL, PRIMARY KEY (contactId, projectId));
CREATE TABLE grants (sessionId TEXT, subject TEXT, PRIMARY KEY (sessionId, subject));

CREATE TABLE inbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT, contactId TEXT NOT NULL, message TEXT NOT NULL, receivedAt INTEGER NOT NULL,
  state TEXT NOT NULL, sessionId TEXT, attempts INTEGER NOT NULL DEFAULT 0, notes TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX inbox_by_contact ON inbox (contactId, state);
CREATE INDEX inbox_by_session ON inbox (sessionId, state);
CREATE TABLE seen (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE);
CREATE TABLE quotable (
  id INTEGER PRIMARY KEY, contactId TEXT NOT NULL, messageId TEXT, at INTEGER NOT NULL, content TEXT NOT NULL,
  sessionId TEXT
);
CREATE INDEX quotable_by_contact ON quotable (contactId);
CREATE INDEX quotable_by_message ON quotable (contactId, messageId);
CREATE TABLE streamed (sessionId TEXT PRIMARY KEY, step INTEGER NOT NULL, paragraphs TEXT NOT NULL);

CREATE TABLE outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT, contactId TEXT NOT NULL, sessionId TEXT, clientId TEXT NOT NULL,
  content TEXT NOT NULL, urgent INTEGER NOT NULL, tag TEXT, place INTEGER,
  inDoubt INTEGER NOT NULL DEFAULT 0, refusedInDoubt INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_contact ON outbox (contactId, urgent DESC, coalesce(place, id), id);
CREATE TABLE budgets (
  contactId TEXT PRIMARY KEY, openedAt INTEGER NOT NULL DEFAULT 0, used INTEGER NOT NULL DEFAULT 0,
  refused INTEGER NOT NULL DEFAULT 0, unconfirmed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE paces (lane TEXT PRIMARY KEY, recentSends TEXT NOT NULL);
`;
