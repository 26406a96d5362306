import { Emitter } from '../base/emitter.ts';
import { declarations, type SettingKey, type SettingValue } from './declarations.ts';
import type { Setting } from './setting.ts';

/** Where the values are kept, unchecked: VS Code's configuration. */
export interface SettingsSource {
  read(key: SettingKey): unknown;
  write(key: SettingKey, value: unknown): Promise<void>;
}

export interface SettingProblem {
  key: SettingKey;
  message: string;
}

export const settingKeys = Object.keys(declarations) as SettingKey[];

/** Checked settings. A bad value is reported and its default is used, so that a typo never stops the bridge. */
export class Settings {
  readonly #source: SettingsSource;
  readonly #checked = new Map<SettingKey, CheckedValue>();
  readonly #changed = new Emitter();
  readonly onChange = this.#changed.on;

  constructor(source: SettingsSource) {
    this.#source = source;
  }

  /** The same object is returned until the settings change. */
  get<Key extends SettingKey>(key: Key): SettingValue<Key> {
    return this.#check(key).value as SettingValue<Key>;
  }

  async set<Key extends SettingKey>(key: Key, value: SettingValue<Key>): Promise<void> {
    await this.#source.write(key, value);
    this.reload();
  }

  problemOf(key: SettingKey): string | undefined {
    return this.#check(key).problem;
  }

  problems(): SettingProblem[] {
    return settingKeys.flatMap((key) => {
      const problem = this.problemOf(key);
      return problem === undefined ? [] : [{ key, message: problem }];
    });
  }

  reload(): void {
    this.#checked.clear();
    this.#changed.emit();
  }

  #check(key: SettingKey): CheckedValue {
    const checked = this.#checked.get(key) ?? checkValue(key, this.#source.read(key));
    this.#checked.set(key, checked);
    return checked;
  }
}

export interface CheckedValue {
  value: unknown;
  problem?: string;
}

export function checkValue(key: SettingKey, raw: unknown): CheckedValue {
  const declaration: Setting = declarations[key];
  if (raw === undefined) return { value: declaration.default };
  const result = declaration.schema.safeParse(raw);
  if (result.success) return { value: result.data };
  const issues = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join('.')}: ${message}` : message,
  );
  return { value: declaration.default, problem: issues.join('; ') };
}
