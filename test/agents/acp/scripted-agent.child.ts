// An ACP agent that acts out a script. It speaks the wire format by hand, so that it shares no mistake with the SDK.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

export type Act =
  | { say: string }
  /** Node code, run after asking if the mode is to ask. */
  | { run: string; unasked?: boolean }
  | { write: string; content: string; unasked?: boolean }
  | { tool: string; input: object }
  | { fail: { code: number; message: string } }
  | { crash: string }
  | { hang: 'until-cancelled' | 'for-ever' };

export interface Traits {
  /** `narrow` is DeepSeek Harness 0.1.0: no modes, models, pictures, MCP or resuming, and bare requests. */
  kind?: 'resumes' | 'loads' | 'narrow';
  loggedOut?: boolean;
}

interface Params {
  sessionId: string;
  modeId: string;
  value: string;
  mcpServers: { command: string; args: string[]; env: { name: string; value: string }[] }[];
}

const home = process.env.SCRIPT_FOLDER!;
const read = <T>(name: string) => JSON.parse(readFileSync(join(home, name), 'utf8')) as T;
const { kind = 'resumes', loggedOut } = read<Traits>('traits.json');
const narrow = kind === 'narrow';
const state = { sessionId: '', mode: narrow ? 'default' : 'auto', model: 'small', cancel: () => {} };
let servers: Params['mcpServers'] = [];

function peer(input: Readable, output: Writable, handle?: (method: string, params: Params) => Promise<unknown>) {
  const waiting = new Map<string, (result: never) => void>();
  const send = (message: object) => output.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  createInterface({ input }).on('line', (line) => {
    const { id, method, params, result } = JSON.parse(line) as {
      id: string;
      method?: string;
      params: Params;
      result: never;
    };
    if (!method) return waiting.get(id)?.(result);
    void handle?.(method, params).then(
      (answer) => id !== undefined && send({ id, result: answer }),
      (error: unknown) => send({ id, error }),
    );
  });
  const request = <T>(method: string, params: object) =>
    new Promise<T>((done) => {
      const id = randomUUID();
      waiting.set(id, done);
      send({ id, method, params });
    });
  return { send, request };
}

const bridge = peer(process.stdin, process.stdout, answer);
const report = (update: object) =>
  bridge.send({ method: 'session/update', params: { sessionId: state.sessionId, update } });
const say = (text: string) => report({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

function options() {
  const modes = { currentModeId: state.mode, availableModes: ['auto', 'default'].map((id) => ({ id, name: id })) };
  const models = ['small', 'large'].map((value) => ({ value, name: value }));
  const model = { id: 'model', name: 'Model', type: 'select', currentValue: state.model, options: models };
  return narrow ? {} : { modes, configOptions: [model] };
}

async function step(details: object, unasked: boolean | undefined, work: () => object | Promise<object>) {
  const toolCall = { toolCallId: randomUUID(), title: 'A step', ...details };
  if (!narrow && !unasked) report({ sessionUpdate: 'tool_call', ...toolCall, status: 'pending' });
  if (state.mode === 'default' && !unasked) {
    const { outcome } = await bridge.request<{ outcome: { optionId?: string } }>('session/request_permission', {
      sessionId: state.sessionId,
      toolCall: { toolCallId: toolCall.toolCallId },
      options: ['allow_always', 'allow_once', 'reject_once'].map((id) => ({ optionId: id, name: id, kind: id })),
    });
    if (outcome.optionId !== 'allow_once') return false;
  }
  const result = await work();
  if (!narrow) report({ sessionUpdate: 'tool_call_update', ...toolCall, status: 'completed', ...result });
  return true;
}

async function callTool(name: string, input: object) {
  const { command, args, env } = servers[0]!;
  const child = spawn(command, args, { env: Object.fromEntries(env.map((each) => [each.name, each.value])) });
  const server = peer(child.stdout, child.stdin);
  const clientInfo = { name: 'scripted', version: '1' };
  await server.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  const { tools } = await server.request<{ tools: { name: string }[] }>('tools/list', {});
  const { content } = await server.request<{ content: { text: string }[] }>('tools/call', { name, arguments: input });
  child.stdin.end();
  say(`Tools: ${tools.map((tool) => tool.name).join(' ')}. Result: ${content[0]?.text}`);
  return {};
}

async function perform(act: Act) {
  if ('run' in act) {
    return step({ kind: 'execute', rawInput: { command: act.run } }, act.unasked, () => {
      say(spawnSync(process.execPath, ['-e', act.run], { encoding: 'utf8' }).stdout);
      return {};
    });
  }
  if ('write' in act) {
    const path = resolve(act.write);
    return step({ kind: 'edit', locations: [{ path }] }, act.unasked, () => {
      const oldText = existsSync(path) ? readFileSync(path, 'utf8') : null;
      writeFileSync(path, act.content);
      return { content: [{ type: 'diff', path, oldText, newText: act.content }] };
    });
  }
  if ('tool' in act)
    return step({ title: `mcp__wechat_bridge__${act.tool}` }, false, () => callTool(act.tool, act.input));
  if ('fail' in act) throw act.fail;
  if ('crash' in act) await new Promise(() => process.stderr.write(act.crash, () => process.exit(3)));
  if ('hang' in act) await new Promise<void>((done) => act.hang === 'until-cancelled' && (state.cancel = done));
  if ('say' in act) say(act.say);
  return !('hang' in act);
}

async function answer(method: string, params: Params) {
  const { KEY: key } = process.env;
  const seen = { method, params, pid: process.pid, mode: state.mode, model: state.model, key };
  appendFileSync(join(home, 'requests.jsonl'), `${JSON.stringify(seen)}\n`);
  if (params.mcpServers?.length && narrow) throw { code: -32602, message: 'Invalid params' };
  servers = params.mcpServers ?? servers;
  switch (method) {
    case 'initialize': {
      const sessionCapabilities = kind === 'resumes' ? { resume: {} } : {};
      const able = { loadSession: true, sessionCapabilities, promptCapabilities: { image: true } };
      return { protocolVersion: 1, agentCapabilities: narrow ? {} : able };
    }
    case 'session/new':
      if (loggedOut) throw { code: -32000, message: 'Authentication required' };
      writeFileSync(join(home, `session-${(state.sessionId = randomUUID())}`), '');
      return { sessionId: state.sessionId, ...options() };
    case 'session/load':
    case 'session/resume':
      if (!existsSync(join(home, `session-${params.sessionId}`))) throw { code: -32002, message: 'Resource not found' };
      state.sessionId = params.sessionId;
      if (method === 'session/load') say('Replayed history.');
      return options();
    case 'session/set_mode':
      state.mode = params.modeId;
      return {};
    case 'session/set_config_option':
      state.model = params.value;
      return options();
    case 'session/cancel':
      return state.cancel();
    case 'session/prompt': {
      const [acts = [{ say: 'Nothing is scripted.' }], ...later] = read<Act[][]>('script.json');
      writeFileSync(join(home, 'script.json'), JSON.stringify(later));
      for (const act of acts) if (!(await perform(act))) break;
      return { stopReason: 'end_turn' };
    }
    default:
      throw { code: -32601, message: 'Method not found' };
  }
}

// Like DeepSeek Harness, it outlives its input.
setInterval(() => {}, 60_000);
