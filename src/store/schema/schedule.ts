export const scheduleTables = `
CREATE TABLE jobs (id TEXT PRIMARY KEY, job TEXT NOT NULL);
CREATE TABLE command_results (
  contactId TEXT PRIMARY KEY, projectId TEXT, report TEXT NOT NULL, tag TEXT NOT NULL, latestSince INTEGER
);
CREATE TABLE questions (contactId TEXT PRIMARY KEY, id TEXT NOT NULL, askedAt INTEGER NOT NULL, answer TEXT);
`;
