import type { Language } from '../../base/language.ts';
import type { Services } from '../../commands/services.ts';
import { selfTest, type SelfTestReport } from '../../features/doctor/self-test.ts';
import type { ModelHealth } from '../../models/failover.ts';
import { providerKeyName } from '../../models/keys.ts';
import type { SettingKey, SettingValue } from '../../settings/declarations.ts';
import { type AgentState, agentStates } from './agent-states.ts';
import { type ChatsApi, chatsApi } from './chats.ts';
import { diagnostics } from './diagnostics.ts';
import { perChatKeys } from './per-chat.ts';
import { type DayUsage, recentUsage, usageCounter } from './usage.ts';

const CHART_DAYS = 30;

export interface ConsoleApi extends ChatsApi {
  usage(): Promise<DayUsage[]>;
  modelHealth(): Promise<(ModelHealth & { ref: string })[]>;
  agentStates(): Promise<AgentState[]>;
  /** Empty text tests with a message of its own. */
  selfTest(text: string, language: Language): Promise<SelfTestReport>;
  diagnostics(): Promise<string>;
  /** Every setting that a chat can override, with the value that applies to it. */
  chatSettings(contactId: string): Promise<{ key: SettingKey; value: unknown; overridden: boolean }[]>;
  /** `undefined`, or the value that the chat would inherit anyway, removes the override. */
  setChatSetting(contactId: string, key: SettingKey, value?: unknown): Promise<void>;
  /** The ids of the providers that have a stored key. */
  keyedProviders(): Promise<string[]>;
  /** Removes its key too, and its models from the first choice and the fallbacks. */
  removeProvider(providerId: string): Promise<void>;
}

export function consoleApi(services: Services): ConsoleApi {
  const { bridge, models, secrets } = services;
  const { settings, chatSettings, contacts } = bridge;
  bridge.features.add(usageCounter(bridge));
  return {
    ...chatsApi(bridge),
    usage: async () => recentUsage(bridge, CHART_DAYS),
    modelHealth: async () => models.health(),
    agentStates: () => agentStates(services),
    selfTest: (text, language) => selfTest(services, { text, language }).finally(() => bridge.desk.changed('state')),
    diagnostics: async () => diagnostics(services),

    chatSettings: async (contactId) =>
      perChatKeys(contacts.get(contactId)).map((key) => ({
        key,
        value: chatSettings.get(contactId, key),
        overridden: chatSettings.override(contactId, key) !== undefined,
      })),
    async setChatSetting(contactId, key, value) {
      if (!perChatKeys(contacts.get(contactId)).includes(key))
        throw new Error(`wechat.${key} is the same for every chat.`);
      const inherits = JSON.stringify(value ?? settings.get(key)) === JSON.stringify(settings.get(key));
      chatSettings.set(contactId, key, inherits ? undefined : (value as SettingValue<SettingKey>));
    },

    async keyedProviders() {
      const ids = settings.get('providers').map(({ id }) => id);
      const keys = await Promise.all(ids.map((id) => secrets.get(providerKeyName(id))));
      return ids.filter((_, index) => keys[index]);
    },
    async removeProvider(providerId) {
      const providers = settings.get('providers');
      const others = providers.filter(({ id }) => id !== providerId);
      if (others.length === providers.length) throw new Error(`There is no provider ${providerId}.`);
      const order = [settings.get('model'), ...settings.get('fallbackModels')];
      const remaining = order.filter((ref) => !ref.startsWith(`${providerId}/`));
      if (remaining.length < order.length) {
        await settings.set('model', remaining[0] ?? '');
        await settings.set('fallbackModels', remaining.slice(1));
      }
      await settings.set('providers', others);
      await secrets.delete(providerKeyName(providerId));
      models.forgetKeys();
    },
  };
}
