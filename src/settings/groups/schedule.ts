export const scheduleSettings = {};
