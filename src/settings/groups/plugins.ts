import * as z from 'zod';
import { httpAddress, secureAddress } from '../address.ts';
import { modelRef } from '../model-ref.ts';
import { setting } from '../setting.ts';

const names = z.array(z.string().trim().min(1));

const mcpServerSchema = z.object({
  command: z.string().trim().optional(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  cwd: z.string().trim().optional(),
  url: z.string().trim().optional(),
  headers: z.record(z.string(), z.string()).default({}),
  apiKeyEnv: z.string().trim().optional(),
  disabled: z.boolean().optional(),
});

export type McpServerSettings = z.output<typeof mcpServerSchema>;

const searchEngineSchema = z.discriminatedUnion('engine', [
  z.object({ engine: z.enum(['bing', '360', 'baidu']), baseUrl: httpAddress.optional() }),
  z.object({ engine: z.literal('searxng'), baseUrl: httpAddress }),
  z.object({
    engine: z.enum(['tavily', 'bocha']),
    baseUrl: secureAddress.optional(),
    apiKeyEnv: z.string().trim().optional(),
  }),
]);

export type SearchEngine = z.output<typeof searchEngineSchema>;

export const pluginsSettings = {
  mcpServers: setting(
    z.record(z.string(), mcpServerSchema),
    {},
    {
      en: 'MCP servers by name, each with a command or a url. Write ${key} where a key belongs, and enter it with "WeChat: Set Tool Key".',
      zh: '按名称列出的 MCP 服务器，每个填写 command 或 url。需要密钥的地方写 ${key}，再用“WeChat: 设置工具密钥”输入。',
    },
  ),
  'plugins.enabled': setting(names, [], {
    en: 'Ids of the plugins that run. "WeChat: Manage Plugins" can choose others for one chat.',
    zh: '要运行的插件 id。“WeChat: 管理插件”可以为某个聊天另作选择。',
  }),
  'plugins.folders': setting(names, [], {
    en: 'Absolute paths of more folders that hold plugins. A plugin inside an open project never runs.',
    zh: '存放插件的其他文件夹（绝对路径）。位于已打开项目内的插件不会运行。',
  }),
  'plugins.editorTools': setting(names, [], {
    en: 'Names of the language model tools in VS Code that the agent may call, after asking.',
    zh: '允许智能体在确认后调用的 VS Code 语言模型工具名称。',
  }),
  'plugins.timeoutSeconds': setting(z.number().min(1).max(3600), 60, {
    en: 'How long a tool of a plugin, an MCP server or VS Code may take.',
    zh: '插件、MCP 服务器或 VS Code 的工具最多运行多少秒。',
  }),
  'web.searchEngines': setting(
    z.array(searchEngineSchema),
    [{ engine: 'bing' }, { engine: '360' }, { engine: 'baidu' }],
    {
      en: 'Search engines, tried in turn: bing, 360, baidu, searxng (with a baseUrl), tavily or bocha (with a key).',
      zh: '依次尝试的搜索引擎：bing、360、baidu、searxng（需填 baseUrl）、tavily 或 bocha（需要密钥）。',
    },
  ),
  'web.maxSearches': setting(z.int().min(0).max(50), 2, {
    en: 'The most web searches in one turn. 0 turns searching off.',
    zh: '一轮对话中最多搜索几次，0 表示关闭搜索。',
  }),
  'web.maxPages': setting(z.int().min(0).max(50), 2, {
    en: 'The most web pages fetched in one turn. 0 turns fetching off.',
    zh: '一轮对话中最多读取几个网页，0 表示关闭。',
  }),
  'web.privateOrigins': setting(z.array(httpAddress), [], {
    en: 'Sites on your own network that may be fetched, such as http://wiki.lan:8080. Never for guests and groups.',
    zh: '允许读取的内网站点，例如 http://wiki.lan:8080。对访客和群聊无效。',
  }),
  imageModel: setting(modelRef, '', {
    en: 'Draws pictures, as provider/model on an OpenAI-compatible service. Empty turns drawing off.',
    zh: '用来画图的模型，写作 provider/model，服务需兼容 OpenAI 接口。留空则关闭。',
  }),
  'speech.model': setting(modelRef, '', {
    en: 'Turns text into speech, as provider/model on an OpenAI-compatible service. Empty turns speech off.',
    zh: '用来合成语音的模型，写作 provider/model，服务需兼容 OpenAI 接口。留空则关闭。',
  }),
  'speech.voice': setting(z.string().trim().min(1), 'alloy', {
    en: "The speech model's voice.",
    zh: '语音模型使用的音色。',
  }),
  'speech.instructions': setting(z.string().trim(), '', {
    en: 'How to speak, for speech models that take instructions.',
    zh: '对语气、语速等的要求，适用于支持指令的语音模型。',
  }),
  'speech.maxChars': setting(z.int().min(1).max(2000), 200, {
    en: 'The most characters in one spoken message.',
    zh: '一条语音最多念多少个字符。',
  }),
};
