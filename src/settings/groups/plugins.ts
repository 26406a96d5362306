export const pluginsSettings = {};
