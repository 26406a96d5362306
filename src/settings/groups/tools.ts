export const toolsSettings = {};
