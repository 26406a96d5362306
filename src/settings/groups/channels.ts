export const channelsSettings = {};
