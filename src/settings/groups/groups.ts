import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { setting } from '../setting.ts';

export const groupsSettings = {
  'groups.trigger': setting(z.enum(['smart', 'mention', 'prefix', 'question', 'all', 'off']), 'smart', {
    en: 'Which messages get an answer. smart: every private message, and in groups a mention or a wake word.',
    zh: '哪些消息会得到回复。smart：所有私聊消息，以及群里 @ 我或带唤醒词的消息。',
  }),
  'groups.wakeWords': setting(z.array(z.string().trim().min(1)).max(20), ['AI', 'bot', '小助手'], {
    en: 'Words that call the assistant in a group.',
    zh: '在群里用来呼叫助手的词。',
  }),
  'groups.repliesPerMinute': setting(z.int().min(1).max(600), 6, {
    en: 'The most messages that one group or guest gets answered in a minute.',
    zh: '每个群或访客每分钟最多得到多少次回复。',
  }),
  'groups.botChain': setting(z.int().min(0).max(20), 3, {
    en: 'How many times in a row other bots are answered before a person has to speak again.',
    zh: '最多连续回复其他机器人多少次，之后要等真人发言。',
  }),
  'groups.receipt': setting(z.boolean(), false, {
    en: 'In groups, acknowledge a message before answering it.',
    zh: '在群里回答之前先回一句“收到”。',
  }),
  'groups.thinkingNotice': setting(z.boolean(), false, {
    en: 'In groups, say "still thinking" when an answer takes over 15 seconds.',
    zh: '在群里，回答超过 15 秒时提示“正在想”。',
  }),
  'groups.proactive': setting(z.boolean(), false, {
    en: 'Join a lively group unasked now and then: at most every 10 minutes, and 8 times an hour in all.',
    zh: '偶尔主动在活跃的群里发言：每个群最多 10 分钟一次，每小时总共不超过 8 次。',
  }),
  'guests.sharedFolder': setting(
    z.string().refine((path) => path === '' || isAbsolute(path), 'must be an absolute path'),
    '',
    {
      en: 'One folder for all guests and groups to work in. Empty gives each its own.',
      zh: '所有访客和群共用的工作文件夹。留空则各用各的。',
    },
  ),
};
