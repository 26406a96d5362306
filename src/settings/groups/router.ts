export const routerSettings = {};
