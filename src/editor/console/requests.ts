import type { BridgeApi } from '../../app/api.ts';
import type { Language } from '../../base/language.ts';
import type { Topic } from '../../bridge/events.ts';
import type { Provider } from '../../app/models-api.ts';
import type { SettingKey } from '../../settings/declarations.ts';
import type { Settings } from '../../settings/settings.ts';
import type { LoginView } from '../account/login-contract.ts';
import { checked, saveSetting, settingFields } from './setting-fields.ts';

export type ConsoleTopic = Topic | 'settings';

export interface ConsoleState {
  /** Each grows when its topic changes, and the page then reads again what it shows of it. */
  revisions: Partial<Record<ConsoleTopic, number>>;
  /** What the page asked to `keep`, since VS Code throws a hidden page away. */
  kept: Record<string, unknown>;
}

/** What only the editor can do for the page. */
export interface EditorRequests {
  keep(name: string, value: unknown): Promise<void>;
  login(): Promise<LoginView>;
  logIn(): Promise<void>;
  logOut(): Promise<void>;
  setUpModel(): Promise<void>;
  reviewApproval(id: string): Promise<void>;
  copyDiagnostics(): Promise<void>;
  editInJson(key: SettingKey): Promise<void>;
  /** Asks first. */
  removeProvider(providerId: string): Promise<void>;
}

export interface ConsoleContract {
  state: ConsoleState;
  requests: ReturnType<typeof consoleRequests>;
}

/** All that the page may ask. A key goes in through these, and none of them gives one out. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the page's contract is inferred from this list.
export function consoleRequests(api: BridgeApi, settings: Settings, editor: EditorRequests) {
  const valid = (provider: Provider): Provider => (checked('providers', [provider]) as [Provider])[0];
  return {
    ...editor,
    ...pick(api, 'state'),
    ...pick(api.account, 'submitPin', 'settleNewcomer', 'cancelLogin'),
    ...pick(api.console, 'usage', 'modelHealth', 'agentStates', 'selfTest', 'chatSettings', 'keyedProviders'),
    ...pick(api.console, 'sessions', 'read', 'picture', 'ask', 'send', 'stop', 'summary', 'editSummary'),
    ...pick(api.sessions, 'switchTo'),
    ...pick(api.plugins, 'restart'),
    contacts: () => api.contacts.list(),
    models: () => api.models.list(),
    personas: () => api.personas.list(),
    plugins: () => api.plugins.list(),
    memoryScopes: () => api.memory.scopes(),
    memories: (scopeId: number, archived: boolean, limit: number) => api.memory.list({ scopeId, archived, limit }),
    pinMemory: (id: number, pinned: boolean) => api.memory.edit(id, { pinned }),
    forgetMemory: (id: number) => api.memory.forget(id),
    restoreMemory: (id: number) => api.memory.restore(id),

    settings: async () => settingFields(settings),
    setSetting: (key: SettingKey, value: unknown) => saveSetting(settings, key, value),
    resetSetting: (key: SettingKey) => saveSetting(settings, key, undefined),
    setChatSetting: async (contactId: string, key: SettingKey, value: unknown) =>
      api.console.setChatSetting(contactId, key, checked(key, value)),
    resetChatSetting: (contactId: string, key: SettingKey) => api.console.setChatSetting(contactId, key),

    fetchModelIds: async (provider: Provider, key: string, language: Language) =>
      api.models.fetchIds(valid(provider), key, language),
    testModel: async (provider: Provider, key: string, modelId: string, language: Language) =>
      api.models.test(valid(provider), key, modelId, language),
    saveProvider: async (provider: Provider, key: string) => api.models.saveProvider(valid(provider), key),
  };
}

/** The API is a proxy for the leading window, whose methods need no `this`. */
function pick<Api, Name extends keyof Api>(api: Api, ...names: Name[]): Pick<Api, Name> {
  return Object.fromEntries(names.map((name) => [name, api[name]])) as Pick<Api, Name>;
}
