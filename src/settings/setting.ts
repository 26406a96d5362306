import type * as z from 'zod';
import type { Bilingual } from '../base/language.ts';

/** The one declaration of a `wechat.*` setting: the manifest, validation and the docs all come from it. */
export interface Setting<Schema extends z.ZodType = z.ZodType> {
  schema: Schema;
  default: z.output<Schema>;
  description: Bilingual;
}

export function setting<Schema extends z.ZodType>(
  schema: Schema,
  defaultValue: NoInfer<z.output<Schema>>,
  description: Bilingual,
): Setting<Schema> {
  return { schema, default: defaultValue, description };
}
