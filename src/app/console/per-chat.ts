import type { Contact } from '../../bridge/contacts.ts';
import type { SettingKey } from '../../settings/declarations.ts';

const IN_ANY_CHAT: SettingKey[] = [
  'model',
  'persona',
  'tone',
  'memory.enabled',
  'memory.extract',
  'memory.maxPerScope',
  'compaction.tokens',
  'tools.disabled',
  'plugins.enabled',
  'web.maxSearches',
  'web.maxPages',
  'imageModel',
  'speech.model',
  'speech.voice',
  'speech.instructions',
  'speech.maxChars',
];

const IN_GROUPS: SettingKey[] = [
  'groups.trigger',
  'groups.wakeWords',
  'groups.repliesPerMinute',
  'groups.botChain',
  'groups.receipt',
  'groups.thinkingNotice',
  'groups.proactive',
];

/** The settings that the bridge looks up chat by chat. An override of any other would have no effect. The likeliest come first. */
export function perChatKeys({ isGroup }: Contact): SettingKey[] {
  return isGroup ? [...IN_GROUPS, ...IN_ANY_CHAT] : [...IN_ANY_CHAT, ...IN_GROUPS];
}
