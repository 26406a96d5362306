export const agentsTables = `
CREATE TABLE agent_sessions (
  sessionId TEXT PRIMARY KEY, agentId TEXT NOT NULL, remoteId TEXT NOT NULL, instructionsDigest TEXT NOT NULL
);
CREATE TABLE project_agents (projectId TEXT PRIMARY KEY, agentId TEXT NOT NULL);
CREATE TABLE agent_models (contactId TEXT, agentId TEXT, model TEXT NOT NULL, PRIMARY KEY (contactId, agentId));
`;
