import { settingKeys, type Settings } from '../../settings/settings.ts';

/** Ours, and the extension host's: its variables lead to the editor's own sockets, or turn Electron into Node. */
const PRIVATE_NAME = /^(WECHAT_|VSCODE_|ELECTRON_)/i;

/** This process's environment without the variables that hold our secrets. */
export function childEnvironment(settings: Settings): NodeJS.ProcessEnv {
  const secret = new Set(settingKeys.flatMap((key) => namedVariables(key, settings.get(key))));
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !PRIVATE_NAME.test(name) && !secret.has(name.toUpperCase())),
  );
}

/** A setting or field whose name ends in `Env`, such as a provider's `apiKeyEnv`, names a variable with a secret. */
function namedVariables(key: string, value: unknown): string[] {
  if (typeof value === 'string') return key.endsWith('Env') ? [value.toUpperCase()] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([field, inner]) => namedVariables(field, inner));
}
