export const agentsSettings = {};
