export const groupsSettings = {};
