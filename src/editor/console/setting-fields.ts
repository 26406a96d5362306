import * as z from 'zod';
import type { Bilingual } from '../../base/language.ts';
import { declarations, type SettingKey, type SettingValue } from '../../settings/declarations.ts';
import { checkValue, settingKeys, type Settings } from '../../settings/settings.ts';
import { containsSecret } from '../../text/redact.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface SettingField {
  key: SettingKey;
  description: Bilingual;
  schema: JsonSchema;
  /** What applies: the default, while there is a `problem`. Missing when it holds a secret. */
  value: unknown;
  isModified: boolean;
  /** What is wrong with the value in settings.json. */
  problem: string | undefined;
}

export function settingFields(settings: Settings): SettingField[] {
  const problems = new Map(settings.problems().map(({ key, message }) => [key, message]));
  return settingKeys.map((key) => {
    const { schema, description } = declarations[key];
    const value = settings.get(key);
    return {
      key,
      description,
      schema: z.toJSONSchema(schema, { io: 'input' }),
      value: containsSecret(JSON.stringify(value)) ? undefined : value,
      isModified: !isDefault(key, value),
      problem: problems.get(key),
    };
  });
}

/** Throws what is wrong with a bad value. A default is not written, so that settings.json holds only choices. */
export async function saveSetting(settings: Settings, key: SettingKey, raw: unknown): Promise<void> {
  const value = checked(key, raw);
  await settings.set(key, (isDefault(key, value) ? undefined : value) as SettingValue<SettingKey>);
}

export function checked(key: SettingKey, raw: unknown): unknown {
  if (!settingKeys.includes(key)) throw new Error(`There is no setting wechat.${key}.`);
  const { value, problem } = checkValue(key, raw);
  if (problem !== undefined) throw new Error(problem);
  return value;
}

function isDefault(key: SettingKey, value: unknown): boolean {
  return JSON.stringify(value) === JSON.stringify(declarations[key].default);
}
