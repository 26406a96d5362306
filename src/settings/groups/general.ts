import * as z from 'zod';
import { setting } from '../setting.ts';

export const generalSettings = {
  enabled: setting(z.boolean(), true, {
    en: 'Receive and answer messages. Turn it off to pause the bridge in every window.',
    zh: '接收并回复消息。关闭后，所有窗口的桥接都会暂停。',
  }),
  language: setting(z.enum(['zh', 'en']), 'zh', {
    en: "The language of the bridge's own chat replies.",
    zh: '桥接自身在聊天中回复时使用的语言。',
  }),
  'sessions.concurrency': setting(z.int().min(1).max(32), 2, {
    en: 'How many sessions may work at once.',
    zh: '最多同时工作的会话数。',
  }),
  'sessions.idleMinutes': setting(z.number().min(0).max(10_080), 60, {
    en: 'Minutes after which an idle session gives up its resources; it resumes with its context. 0 means never.',
    zh: '会话空闲多少分钟后释放资源，之后可带着上下文继续。0 表示不释放。',
  }),
};
