import type { AgentEntry } from '../../settings/groups/agents.ts';
import { opencodeAskingEnv } from './opencode-rules.ts';

type PresetId = NonNullable<AgentEntry['preset']>;

export interface Preset extends Pick<AgentEntry, 'askMode' | 'alwaysAsks'> {
  name: string;
  command: string;
  args: string[];
  /** On npm. */
  package: string;
  /** The variables that make it ask. `outputOf` runs its program in the same place, with other arguments. */
  askingEnv?: (args: string[], outputOf: (args: string[]) => Promise<string>) => Promise<Record<string, string>>;
}

export const presets: Record<PresetId, Preset> = {
  dsh: {
    name: 'DeepSeek Harness',
    command: 'dsh',
    args: ['--profile', 'acp'],
    package: '@deepseek-ai/dsh',
    // It has no modes. Kept to reading by its own sandbox, it asks for whatever writes.
    askingEnv: async () => ({ DSH_PERMISSION_MODE: 'read-only' }),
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
    askingEnv: opencodeAskingEnv,
    alwaysAsks: true,
  },
};

/** An entry of `wechat.agents`, filled in from its preset. */
export interface AgentSpec extends AgentEntry, Pick<Preset, 'askingEnv'> {
  name: string;
  command: string;
  args: string[];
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
    askingEnv: preset?.askingEnv,
  };
}
