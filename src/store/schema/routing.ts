export const routingTables = `
CREATE TABLE routing_lessons (
  id INTEGER PRIMARY KEY, terms TEXT NOT NULL UNIQUE, chosen TEXT, rejected TEXT NOT NULL
);
`;
