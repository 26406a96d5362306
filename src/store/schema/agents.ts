export const agentsTables = '';
