// An Agent Client Protocol agent that answers at once, so that all the time left is the bridge's.
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));

const METHODS = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, agentCapabilities: {}, authMethods: [] }),
  'session/new': () => ({ sessionId: randomUUID() }),
  'session/prompt'({ sessionId }) {
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: process.argv[2] } };
    write({ method: 'session/update', params: { sessionId, update } });
    return { stopReason: 'end_turn' };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  write(METHODS[method] ? { id, result: METHODS[method](params) } : { id, error: { code: -32601, message: method } });
}
