import * as z from 'zod';
import { setting } from '../setting.ts';

/** The name by which a chat or a project chooses the bridge's own agent. */
export const BUILTIN = 'builtin';

const variables = { env: z.record(z.string(), z.string()).optional(), apiKeyEnv: z.string().min(1).optional() };

const agentEntry = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][\w-]{0,31}$/i, 'Use up to 32 letters, digits, - and _, and start with a letter')
    .refine((id) => id !== BUILTIN, `"${BUILTIN}" is the bridge's own agent`),
  preset: z.enum(['dsh', 'claude', 'codex', 'gemini', 'qwen', 'opencode']).optional(),
  command: z.string().min(1).optional(),
  args: z.array(z.string()).optional(),
  ...variables,
  inheritEnvironment: z.boolean().optional(),
  askMode: z.string().min(1).optional(),
  alwaysAsks: z.boolean().optional(),
  guests: z.strictObject({ ...variables, readOnly: z.array(z.string().min(1)).optional() }).optional(),
});

export type AgentEntry = z.output<typeof agentEntry>;

export const agentsSettings = {
  agents: setting(
    z.array(agentEntry).refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'An id is used twice'),
    [],
    {
      en: 'External agents that speak the Agent Client Protocol. "WeChat: Set Up Agent" fills this in. Keep keys out of `env`: name their variable in `apiKeyEnv`.',
      zh: '使用 Agent Client Protocol 的外部智能体，可用“WeChat: 设置智能体”填写。不要把密钥写进 `env`，请在 `apiKeyEnv` 里写存放密钥的环境变量名。',
    },
  ),
  agent: setting(z.string().min(1), BUILTIN, {
    en: 'The agent that answers where none was chosen with /agent: `builtin`, or an id from `wechat.agents`. Guests and groups do not inherit it.',
    zh: '没有用 /agent 选择时由哪个智能体回答：`builtin`，或 `wechat.agents` 里的 id。访客和群聊不继承此项。',
  }),
  agentIdleMinutes: setting(z.number().min(1).max(1440), 15, {
    en: "An external agent's process ends after this many idle minutes. The next message resumes its session.",
    zh: '外部智能体空闲这么多分钟后结束进程，下一条消息会恢复它的会话。',
  }),
};
