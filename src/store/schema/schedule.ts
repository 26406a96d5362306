export const scheduleTables = '';
