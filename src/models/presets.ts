import type { Bilingual } from '../base/language.ts';
import type { Provider } from '../settings/groups/models.ts';

/** Where a service departs from the API that it follows. */
export interface Quirks {
  /** It does not honour `tool_choice: "none"`, so forbidding tools means leaving them out. */
  ignoresToolChoice?: boolean;
  /** In thinking mode it refuses a past tool call without `reasoning_content`, even one that another model made. */
  needsReasoningContent?: boolean;
}

export interface Preset {
  /** Also the id of the provider that is made from it. */
  id: string;
  label: Bilingual;
  /** Missing when the user must give one. */
  baseUrl?: string;
  api?: Provider['api'];
  key: 'required' | 'optional' | 'none';
  /** The page where a user gets a key. */
  keyPage?: string;
  quirks?: Quirks;
}

export const presets: readonly Preset[] = [
  {
    id: 'deepseek',
    label: { en: 'DeepSeek', zh: 'DeepSeek' },
    baseUrl: 'https://api.deepseek.com/v1',
    key: 'required',
    keyPage: 'https://platform.deepseek.com/api_keys',
    quirks: { needsReasoningContent: true },
  },
  {
    id: 'openai',
    label: { en: 'OpenAI', zh: 'OpenAI' },
    baseUrl: 'https://api.openai.com/v1',
    key: 'required',
    keyPage: 'https://platform.openai.com/api-keys',
  },
  {
    id: 'qwen',
    label: { en: 'Qwen', zh: '通义千问' },
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    key: 'required',
    keyPage: 'https://bailian.console.aliyun.com/',
  },
  {
    id: 'kimi',
    label: { en: 'Kimi', zh: 'Kimi' },
    baseUrl: 'https://api.moonshot.cn/v1',
    key: 'required',
    keyPage: 'https://platform.moonshot.cn/console/api-keys',
    quirks: { needsReasoningContent: true },
  },
  {
    id: 'glm',
    label: { en: 'GLM', zh: '智谱 GLM' },
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    key: 'required',
    keyPage: 'https://open.bigmodel.cn/usercenter/apikeys',
    quirks: { ignoresToolChoice: true },
  },
  {
    id: 'openrouter',
    label: { en: 'OpenRouter', zh: 'OpenRouter' },
    baseUrl: 'https://openrouter.ai/api/v1',
    key: 'required',
    keyPage: 'https://openrouter.ai/keys',
  },
  {
    id: 'anthropic',
    label: { en: 'Anthropic', zh: 'Anthropic' },
    baseUrl: 'https://api.anthropic.com/v1',
    api: 'anthropic',
    key: 'required',
    keyPage: 'https://console.anthropic.com/settings/keys',
  },
  {
    id: 'ollama',
    label: { en: 'Ollama', zh: 'Ollama' },
    baseUrl: 'http://localhost:11434/v1',
    key: 'none',
    quirks: { ignoresToolChoice: true },
  },
  { id: 'custom', label: { en: 'Another OpenAI-compatible service', zh: '其他兼容 OpenAI 的服务' }, key: 'optional' },
];

/** By address, or else by id, which covers a known service behind a relay. */
export function presetFor(provider: Provider): Preset | undefined {
  const { origin } = new URL(provider.baseUrl);
  return (
    presets.find(({ baseUrl }) => baseUrl?.startsWith(`${origin}/`)) ?? presets.find(({ id }) => id === provider.id)
  );
}
