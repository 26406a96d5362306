export const ilinkSettings = {};
