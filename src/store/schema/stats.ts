export const statsTables = '';
