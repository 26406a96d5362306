export const statsTables = `
CREATE TABLE daily_usage (
  day TEXT PRIMARY KEY, messages INTEGER NOT NULL, inputTokens INTEGER NOT NULL, outputTokens INTEGER NOT NULL
);
`;
