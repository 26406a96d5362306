import type { SettingKey, SettingValue } from '../settings/declarations.ts';
import { checkValue } from '../settings/settings.ts';
import type { Core } from './core.ts';

/** A chat's own choices, which override the settings of the same name. */
export class ChatSettings {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  get<Key extends SettingKey>(contactId: string, key: Key): SettingValue<Key> {
    return this.override(contactId, key) ?? this.#core.settings.get(key);
  }

  override<Key extends SettingKey>(contactId: string, key: Key): SettingValue<Key> | undefined {
    const row = this.#core.store.get<{ value: string }>(
      'SELECT value FROM chat_settings WHERE contactId = ? AND key = ?',
      contactId,
      key,
    );
    return row && (JSON.parse(row.value) as SettingValue<Key>);
  }

  /** `undefined` goes back to inheriting. */
  set<Key extends SettingKey>(contactId: string, key: Key, value: SettingValue<Key> | undefined): void {
    const { store, desk } = this.#core;
    const { problem, value: checked } = checkValue(key, value);
    if (problem) throw new Error(`wechat.${key}: ${problem}`);
    if (value === undefined) store.run('DELETE FROM chat_settings WHERE contactId = ? AND key = ?', contactId, key);
    else store.run('INSERT OR REPLACE INTO chat_settings VALUES (?, ?, ?)', contactId, key, JSON.stringify(checked));
    desk.changed('contacts');
  }
}
