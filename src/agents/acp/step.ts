import type { Diff, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Language } from '../../base/language.ts';
import { asObject, asText } from '../../models/json.ts';
import type { ToolCall } from '../../store/transcript.ts';
import type { Action } from '../../tools/tool.ts';
import { clip } from '../builtin/clip.ts';
import { phrases } from './phrases.ts';

/** Under this name agents know the MCP server with the bridge's own tools. */
export const TOOL_SERVER_NAME = 'wechat_bridge';
/** The agent keeps the whole of it. The transcript's copy is for the user and for summaries. */
const MAX_RECORDED_CHARS = 4000;
const PATH_FIELDS = ['path', 'file_path', 'filePath', 'filepath'];
const REPEATABLE_KINDS = new Set(['read', 'search', 'think', 'fetch']);
const WRITING_KINDS = new Set(['edit', 'delete', 'move']);

/** All that an agent has said so far about one of its tool calls. */
export type Step = ToolCallUpdate;

/** An update holds only what has changed, and a request for permission may hold nothing but the id. */
export function merged(known: Step | undefined, update: Step): Step {
  const changes = Object.entries(update).filter(([, value]) => saysSomething(value));
  const kind = update.kind && update.kind !== 'other' ? update.kind : known?.kind;
  const rawInput = { ...asObject(known?.rawInput), ...asObject(update.rawInput) };
  return { ...known, ...Object.fromEntries(changes), toolCallId: update.toolCallId, kind, rawInput };
}

function saysSomething(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== null && value !== undefined;
}

export function diffsOf({ content }: Step): Diff[] {
  return (content ?? []).filter((part) => part.type === 'diff');
}

export function writtenPaths(step: Step): string[] {
  return WRITING_KINDS.has(step.kind ?? '') ? pathsOf(step) : [];
}

/** What the policy has to allow. A step that does not say what it touches is never taken for harmless. */
export function actionsOf(step: Step, agentName: string, language: Language): Action[] {
  const paths = pathsOf(step);
  const command = commandOf(step);
  const url = asText(asObject(step.rawInput).url);
  if (step.kind === 'execute' && command) return [{ kind: 'command', command }];
  if (step.kind === 'fetch' && url) return [{ kind: 'fetch', url }];
  if (writtenPaths(step).length > 0) return paths.map((path) => ({ kind: 'write', path }));
  if (step.kind === 'read' && paths.length > 0) return paths.map((path) => ({ kind: 'read', path }));
  if (step.kind === 'search' && asObject(step.rawInput).pattern) {
    return (paths.length > 0 ? paths : ['.']).map((path) => ({ kind: 'read', path }));
  }
  // The id keeps an "always" from covering every later step that is just as vague.
  const input = hasInput(step) ? JSON.stringify(step.rawInput) : `(${step.toolCallId})`;
  return [{ kind: 'external', name: `${agentName}: ${step.title ?? phrases[language].undescribed}`, input }];
}

/** Agents announce a call while their model is still writing its arguments. */
export function isSpelledOut(step: Step): boolean {
  if (step.status === 'in_progress') return true;
  return step.kind === 'execute' ? commandOf(step) !== '' : hasInput(step) || pathsOf(step).length > 0;
}

/** Each agent has its own way to name the tool of an MCP server. A command's title is whatever the model wrote. */
export function callsBridgeTool(step: Step, toolNames: string[]): boolean {
  if (step.kind === 'execute' || WRITING_KINDS.has(step.kind ?? '')) return false;
  const given = step.name ?? (asText(step._meta?.toolName) || step.title);
  return toolNames.some(
    (name) => given === `mcp__${TOOL_SERVER_NAME}__${name}` || given === `${TOOL_SERVER_NAME}_${name}`,
  );
}

/** For the transcript, which names the call after its kind. */
export function callOf(step: Step, id: string): ToolCall {
  const command = commandOf(step);
  const subject = command ? { command } : { path: pathsOf(step)[0], url: asObject(step.rawInput).url };
  const title = clip(step.title ?? '', MAX_RECORDED_CHARS);
  return { id, name: step.kind ?? 'other', arguments: JSON.stringify({ title, ...subject }) };
}

export function isRepeatable({ name }: ToolCall): boolean {
  return REPEATABLE_KINDS.has(name);
}

export function outputOf({ content }: Step): string {
  const texts = (content ?? []).map((part) =>
    part.type === 'content' && part.content.type === 'text' ? part.content.text : '',
  );
  return clip(texts.join('\n').trim(), MAX_RECORDED_CHARS);
}

function hasInput({ rawInput }: Step): boolean {
  return Object.keys(asObject(rawInput)).length > 0;
}

function commandOf({ rawInput }: Step): string {
  const { command } = asObject(rawInput);
  if (!Array.isArray(command)) return asText(command);
  return command.map((word) => (/^[\w./=-]+$/.test(asText(word)) ? asText(word) : JSON.stringify(word))).join(' ');
}

function pathsOf(step: Step): string[] {
  const input = asObject(step.rawInput);
  const reported = [...(step.locations ?? []), ...diffsOf(step)].map(({ path }) => path);
  return [...new Set([...reported, ...PATH_FIELDS.map((field) => asText(input[field]))])].filter(Boolean);
}
