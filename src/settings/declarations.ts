import { accessSettings } from './groups/access.ts';
import { generalSettings } from './groups/general.ts';
import { ilinkSettings } from './groups/ilink.ts';
import { memorySettings } from './groups/memory.ts';
import { agentsSettings } from './groups/agents.ts';
import { pluginsSettings } from './groups/plugins.ts';
import { scheduleSettings } from './groups/schedule.ts';
import { channelsSettings } from './groups/channels.ts';
import { groupsSettings } from './groups/groups.ts';
import { modelsSettings } from './groups/models.ts';
import { replySettings } from './groups/reply.ts';
import { routerSettings } from './groups/router.ts';
import { toolsSettings } from './groups/tools.ts';

/** Every setting, keyed by its name without `wechat.`. */
export const declarations = {
  ...generalSettings,
  ...modelsSettings,
  ...accessSettings,
  ...replySettings,
  ...toolsSettings,
  ...routerSettings,
  ...memorySettings,
  ...agentsSettings,
  ...pluginsSettings,
  ...scheduleSettings,
  ...channelsSettings,
  ...groupsSettings,
  ...ilinkSettings,
};

export type SettingKey = keyof typeof declarations;
export type SettingValue<Key extends SettingKey> = (typeof declarations)[Key]['default'];
