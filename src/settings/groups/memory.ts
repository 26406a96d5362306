import * as z from 'zod';
import { modelRef } from '../model-ref.ts';
import { setting } from '../setting.ts';

export const memorySettings = {
  'memory.enabled': setting(z.boolean(), true, {
    en: 'Remember things about each chat and recall them later. While it is off, what is stored stays as it is.',
    zh: '记住每个聊天里的事，之后再想起来。关闭期间，已有的记忆保持原样。',
  }),
  'memory.extract': setting(z.boolean(), true, {
    en: 'After a reply, have a model note what you said that is worth keeping, and keep your profile. Off, only what you ask to be remembered is.',
    zh: '回复之后，让模型记下你说过的值得记住的事，并维护你的画像。关闭后只记你明确要求记住的内容。',
  }),
  'memory.model': setting(modelRef, '', {
    en: "The model that extracts and summarizes memories, as provider/model. Empty uses the chat's model.",
    zh: '用来提取和归纳记忆的模型，写作 provider/model。留空则用聊天的模型。',
  }),
  'memory.maxPerScope': setting(z.int().min(10).max(1_000_000), 10_000, {
    en: 'Above this many memories of one chat, speaker or project, minor ones are folded into summaries.',
    zh: '一个聊天、发言人或项目的记忆超过这个数量后，次要的记忆会被归纳成摘要。',
  }),
  persona: setting(z.string().trim().min(1), 'assistant', {
    en: 'Who answers: assistant, friend, companion, whale, or the name of a persona file of yours. /persona changes it for one chat.',
    zh: '由谁来回答：assistant、friend、companion、whale，或你自己的人设文件名。/persona 可为单个聊天切换。',
  }),
  tone: setting(z.string().trim().max(500), '', {
    en: 'How replies should sound, in your own words, such as "formal, no emoji".',
    zh: '用你自己的话描述回复的语气，例如“正式一点，不用表情”。',
  }),
  'tools.disabled': setting(z.array(z.string().trim().min(1)), [], {
    en: 'Tools that the model does not get, by name, such as run_command.',
    zh: '不提供给模型的工具名称，例如 run_command。',
  }),
};
