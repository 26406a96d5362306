export const memorySettings = {};
