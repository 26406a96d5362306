import { Settings } from '../../src/settings/settings.ts';

/** Settings over a plain object whose keys lack `wechat.`. */
export function memorySettings(values: Record<string, unknown> = {}) {
  return new Settings({
    read: (key) => values[key],
    write: async (key, value) => void (values[key] = value),
  });
}
