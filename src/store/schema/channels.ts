export const channelsTables = '';
