import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { ScriptedCall } from '../simulators/model/step.ts';

const CACHE = join(homedir(), '.cache', 'wechat-bridge', 'agents');
const KEY = 'sk-made-up-0123456789';

interface Model {
  origin: string;
  baseUrl: string;
}

export interface RealAgent {
  /** Its preset, and the name by which `npm run test:agents` selects it. */
  id: string;
  /** What follows `npm install`. */
  packages: string[];
  program: string;
  /** Those that it asks for by name. */
  models?: string[];
  /** Points it at the model, and switches off its telemetry and updates. */
  prepare(home: string, model: Model): Record<string, string>;
  /** How its model calls its own tools. */
  shell(command: string): ScriptedCall;
}

interface FullAgent extends RealAgent {
  create(path: string, content: string): ScriptedCall;
  callBridge(name: string, args: object): ScriptedCall[];
}

function save(path: string, content: object) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(content));
}

export const opencode: FullAgent = {
  id: 'opencode',
  packages: ['opencode-ai@1.19.5'],
  program: 'opencode',
  prepare(home, { baseUrl }) {
    const options = { baseURL: baseUrl, apiKey: KEY };
    const sim = { npm: '@ai-sdk/openai-compatible', options, models: { chat: {}, vision: {} } };
    const config = { provider: { sim }, enabled_providers: ['sim'], model: 'sim/chat', share: 'disabled' };
    save(join(home, '.config', 'opencode', 'opencode.json'), config);
    const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
    return Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1']));
  },
  shell: (command) => ({ name: 'bash', args: { command, description: 'Runs it' } }),
  create: (filePath, content) => ({ name: 'write', args: { filePath, content } }),
  callBridge: (name, args) => [{ name: `wechat_bridge_${name}`, args }],
};

const claude: FullAgent = {
  id: 'claude',
  packages: ['@agentclientprotocol/claude-agent-acp@0.117'],
  program: 'claude-agent-acp',
  models: ['claude-sonnet-4-5'],
  prepare: (_home, { origin }) => ({
    ANTHROPIC_BASE_URL: origin,
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_MODEL: 'claude-sonnet-4-5',
    ANTHROPIC_DEFAULT_HAIKU_MODEL: 'claude-sonnet-4-5',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  shell: (command) => ({ name: 'Bash', args: { command, description: 'Runs it' } }),
  create: (path, content) => ({ name: 'Write', args: { file_path: path, content } }),
  callBridge: (name, args) => [{ name: `mcp__wechat_bridge__${name}`, args }],
};

const qwen: FullAgent = {
  id: 'qwen',
  packages: ['@qwen-code/qwen-code@0.24'],
  program: 'qwen',
  prepare(home, { baseUrl }) {
    save(join(home, '.qwen', 'settings.json'), {
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      // These ask the model between turns, and would take steps from its script.
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
      ui: { enableFollowupSuggestions: false },
      security: { auth: { selectedType: 'openai' } },
    });
    return { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: KEY, OPENAI_MODEL: 'chat' };
  },
  shell: (command) => ({ name: 'run_shell_command', args: { command, is_background: false } }),
  create: (path, content) => ({ name: 'write_file', args: { file_path: path, content } }),
  callBridge: (name, args) => [{ name: `mcp__wechat_bridge__${name}`, args }],
};

/** Named here because npm takes over ten minutes to work them out. */
const DSH_PEERS =
  `anonymous-user-id atomic-write bash-local code-runtime compaction fs invariants output-retention sandbox
  scope session-telemetry session-title-llm shell spill subagent-in-process-driver timeout workflow`.split(/\s+/);

/** It crashes with later versions of these. */
const DSH_PLUGINS = ['group@1.0.1', 'hmr@1.0.16', 'include@1.0.6', 'loader@1.0.2', 'timer@1.1.3'];

export const dsh: RealAgent = {
  id: 'dsh',
  packages: [
    '--legacy-peer-deps',
    '@deepseek-ai/dsh@0.1.0-rc.8',
    '@deepseek-ai/dsh-acp@0.0.1-rc.1',
    '@deepseek-ai/cordis@4.0.1',
    ...DSH_PLUGINS.map((plugin) => `@deepseek-ai/cordis-plugin-${plugin}`),
    ...DSH_PEERS.map((name) => `@deepseek-ai/dsh-${name}@0.1.0-rc.8`),
  ],
  program: 'dsh',
  prepare(home, { baseUrl }) {
    // This version ships no ACP profile.
    const profile = join(home, 'dsh', 'profiles', 'acp');
    const name = join(CACHE, 'dsh', 'node_modules', '@deepseek-ai', 'dsh-acp', 'lib', 'index.js');
    const acp = { id: 'acp', name, config: { provider: 'deepseek-official', model: 'chat' } };
    const off = ['hmr', 'web-search-deepseek'].map((id) => ({ id, disabled: true }));
    save(join(profile, 'package.json'), { dsh: { profile: { bundles: ['@deepseek-ai/dsh-base'] } } });
    save(join(profile, 'cordis.patch.yml'), [...off, { insert: [acp] }]);
    const switches = { DSH_TELEMETRY_DISABLED: '1', DSH_TELEMETRY_MODE: 'DISABLED' };
    return { ...switches, DSH_HOME: join(home, 'dsh'), DEEPSEEK_BASE_URL: baseUrl, DEEPSEEK_API_KEY: KEY };
  },
  shell: (command) => ({ name: 'bash', args: { command, description: 'Runs it' } }),
};

/** These speak all of the protocol. */
export const fullAgents = [opencode, claude, qwen];
export const realAgents = [...fullAgents, dsh];

const programOf = ({ id, program }: RealAgent) => join(CACHE, id, 'node_modules', '.bin', program);

export async function install(agent: RealAgent) {
  if (existsSync(programOf(agent))) return;
  const prefix = join(CACHE, agent.id);
  mkdirSync(prefix, { recursive: true });
  await execa('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', ...agent.packages], {
    stdio: 'inherit',
  });
}

/** Its entry in `wechat.agents`. Whatever else it tries to reach ends at the model's server, which refuses it. */
export function configure(agent: RealAgent, home: string, model: Model) {
  mkdirSync(home, { recursive: true });
  const deadEnds = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy', 'npm_config_registry'];
  const env = {
    ...Object.fromEntries(deadEnds.map((name) => [name, model.origin])),
    NO_PROXY: '127.0.0.1,localhost',
    no_proxy: '127.0.0.1,localhost',
    DO_NOT_TRACK: '1',
    HOME: home,
    USERPROFILE: home,
    ...agent.prepare(home, model),
  };
  return { id: agent.id, command: programOf(agent), env, inheritEnvironment: false };
}
