import * as z from 'zod';
import { httpAddress } from '../address.ts';
import { modelRef } from '../model-ref.ts';
import { setting } from '../setting.ts';

const modelSchema = z.object({
  id: z.string().trim().min(1),
  vision: z.boolean().optional(),
  contextWindow: z.int().min(1000).optional(),
});

const providerSchema = z.object({
  id: z
    .string()
    .trim()
    .regex(/^[^\s/]+$/, 'must be a name without spaces or slashes'),
  baseUrl: httpAddress,
  api: z.enum(['openai', 'anthropic']).optional(),
  apiKeyEnv: z.string().trim().optional(),
  models: z.array(modelSchema).default([]),
});

export type Provider = z.output<typeof providerSchema>;

export const modelsSettings = {
  providers: setting(z.array(providerSchema), [], {
    en: 'Model services and their models. "WeChat: Set Up Model" fills this in and keeps the key in secret storage.',
    zh: '模型服务及其模型。“WeChat: 设置模型”会替你填写，并把密钥存入密钥存储。',
  }),
  model: setting(modelRef, '', {
    en: "The model that answers, as provider/model. VS Code's own models have the provider vscode.",
    zh: '用来回答的模型，写作 provider/model。VS Code 自带模型的 provider 是 vscode。',
  }),
  fallbackModels: setting(z.array(modelRef.min(1)), [], {
    en: 'Models to try, in order, when the first choice is down, rate-limited or out of credit.',
    zh: '首选模型故障、限流或余额不足时，依次尝试的备用模型。',
  }),
  visionModel: setting(modelRef, '', {
    en: 'Describes pictures for a chat model that cannot see them, as provider/model.',
    zh: '聊天模型不能看图时，用来描述图片的模型，写作 provider/model。',
  }),
  transcriptionModel: setting(modelRef, '', {
    en: 'Transcribes voice messages that arrive without text, as provider/model on an OpenAI-compatible service.',
    zh: '语音消息没有附带文字时，用来转写的模型，写作 provider/model，服务需兼容 OpenAI 接口。',
  }),
  'compaction.tokens': setting(z.int().min(1000), 48_000, {
    en: "Summarize a session's older messages once it holds this many tokens, or sooner if the model's window is smaller.",
    zh: '会话达到这么多 token 后，把较早的消息压缩成摘要；模型窗口更小时会提前压缩。',
  }),
  'turn.maxSteps': setting(z.int().min(1).max(1000), 50, {
    en: 'The most rounds of tool calls in one turn. After that the model must answer.',
    zh: '一轮对话中最多调用几轮工具，达到后模型必须作答。',
  }),
  'turn.maxMinutes': setting(z.number().positive().max(1440), 30, {
    en: 'Minutes a turn may work, not counting waits for you. After that the model must answer.',
    zh: '一轮对话最多工作多少分钟（不含等你回复的时间），达到后模型必须作答。',
  }),
};
