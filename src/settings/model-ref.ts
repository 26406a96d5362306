import * as z from 'zod';

/** `provider/model`, or empty for none. */
export const modelRef = z
  .string()
  .trim()
  .regex(/^$|^[^\s/]+\/.+$/, 'must be written as provider/model');
