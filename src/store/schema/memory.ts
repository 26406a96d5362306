export const memoryTables = `
CREATE TABLE memory_scopes (
  id INTEGER PRIMARY KEY, contactId TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL,
  name TEXT NOT NULL, profile TEXT NOT NULL DEFAULT '', profiledUpTo INTEGER NOT NULL DEFAULT 0,
  sweptAt INTEGER NOT NULL, UNIQUE (contactId, kind, key)
);
CREATE TABLE memories (
  id INTEGER PRIMARY KEY AUTOINCREMENT, scopeId INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,
  tags TEXT NOT NULL, importance REAL NOT NULL, pinned INTEGER NOT NULL, source TEXT NOT NULL,
  createdAt INTEGER NOT NULL, occurredAt INTEGER NOT NULL, reviewedAt INTEGER NOT NULL, reviews INTEGER NOT NULL,
  archivedAt INTEGER, archiveReason TEXT, dueAt INTEGER, fingerprint TEXT NOT NULL
);
CREATE INDEX memories_by_scope ON memories (scopeId, archivedAt);
CREATE INDEX memories_by_weight ON memories (scopeId, archivedAt, pinned, importance);
CREATE INDEX memories_by_fact ON memories (scopeId, fingerprint, archivedAt);
CREATE INDEX memories_by_due ON memories (scopeId, dueAt) WHERE dueAt IS NOT NULL;
CREATE TABLE memory_vectors (
  memoryId INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE, model TEXT NOT NULL, vector BLOB NOT NULL
);
CREATE TABLE memory_pending (
  id INTEGER PRIMARY KEY AUTOINCREMENT, remark TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0,
  dueAt INTEGER NOT NULL
);
`;
