import type { AgentEntry } from '../../settings/groups/agents.ts';

/** Under this name agents know the MCP server with the bridge's own tools. */
export const TOOL_SERVER_NAME = 'wechat_bridge';

type PresetId = NonNullable<AgentEntry['preset']>;

export interface Preset extends Pick<AgentEntry, 'env' | 'askMode' | 'alwaysAsks'> {
  name: string;
  command: string;
  args: string[];
  /** On npm. */
  package: string;
}

/** The last rule that matches wins. The bridge's tools pass the policy when they are called. */
const OPENCODE_RULES = { '*': 'ask', bash: 'ask', edit: 'ask', todowrite: 'allow', [`${TOOL_SERVER_NAME}_*`]: 'allow' };

export const presets: Record<PresetId, Preset> = {
  dsh: {
    name: 'DeepSeek Harness',
    command: 'dsh',
    args: ['--profile', 'acp'],
    package: '@deepseek-ai/dsh',
    // It has no modes. Kept to reading by its own sandbox, it asks for whatever writes.
    env: { DSH_PERMISSION_MODE: 'read-only' },
    alwaysAsks: true,
  },
  claude: {
    name: 'Claude Code',
    command: 'claude-agent-acp',
    args: [],
    package: '@agentclientprotocol/claude-agent-acp',
    askMode: 'default',
  },
  codex: {
    name: 'Codex',
    command: 'codex-acp',
    args: [],
    package: '@agentclientprotocol/codex-acp',
    askMode: 'read-only',
  },
  gemini: { name: 'Gemini CLI', command: 'gemini', args: ['--acp'], package: '@google/gemini-cli', askMode: 'default' },
  qwen: { name: 'Qwen Code', command: 'qwen', args: ['--acp'], package: '@qwen-code/qwen-code', askMode: 'default' },
  opencode: {
    name: 'opencode',
    command: 'opencode',
    args: ['acp'],
    package: 'opencode-ai',
    env: { OPENCODE_PERMISSION: JSON.stringify(OPENCODE_RULES) },
    alwaysAsks: true,
  },
};

/** An entry of `wechat.agents`, filled in from its preset. */
export interface AgentSpec extends AgentEntry {
  name: string;
  command: string;
  args: string[];
  /** What makes it ask. The entry's own variables cannot override these. */
  presetEnv: Record<string, string>;
}

export function agentSpec(entry: AgentEntry): AgentSpec {
  const presetId = entry.preset ?? entry.id;
  const preset = Object.entries(presets).find(([id]) => id === presetId)?.[1];
  return {
    ...entry,
    name: preset && presetId === entry.id ? preset.name : entry.id,
    command: entry.command ?? preset?.command ?? entry.id,
    args: entry.args ?? preset?.args ?? [],
    askMode: entry.askMode ?? preset?.askMode,
    alwaysAsks: entry.alwaysAsks ?? preset?.alwaysAsks,
    presetEnv: preset?.env ?? {},
  };
}
