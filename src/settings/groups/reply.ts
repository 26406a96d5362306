import * as z from 'zod';
import { setting } from '../setting.ts';

export const replySettings = {
  'reply.format': setting(z.enum(['markdown', 'plain']), 'markdown', {
    en: 'Keep the Markdown that WeChat renders, or send plain text.',
    zh: '保留微信能显示的 Markdown，或只发纯文本。',
  }),
  'reply.maxChars': setting(z.int().min(300).max(4000), 1500, {
    en: 'The most characters in one message.',
    zh: '单条消息的最大字数。',
  }),
  'reply.streaming': setting(z.boolean(), true, {
    en: 'Send a slow answer in whole paragraphs as it is written, while the reply budget allows.',
    zh: '回答较慢时，在发送额度允许的范围内按整段陆续发送。',
  }),
  'reply.footer': setting(z.boolean(), true, {
    en: 'End each answer with the model and the tokens it used.',
    zh: '在每条回答末尾注明模型和 token 用量。',
  }),
  'reply.holdLinks': setting(z.boolean(), true, {
    en: 'Hold a message that is only a link until you say what to do with it.',
    zh: '消息只有链接时先保留，等你说明要做什么。',
  }),
};
