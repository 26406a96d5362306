import { basename } from 'node:path';
import type { Bridge } from '../../bridge/bridge.ts';
import { speakerName } from '../../bridge/groups/speaker.ts';
import type { AssistantEntry, StoredFile, ToolResultEntry, Usage, UserEntry } from '../../store/transcript.ts';

/** The whole text is in the session's document, which the sidebar opens. */
const MAX_MESSAGE_CHARS = 20_000;
const MAX_STEP_CHARS = 4000;

export interface ToolStep {
  name: string;
  arguments: string;
  /** Missing until the step ends. */
  result?: string;
  failed?: boolean;
}

export type Message = { position: number; at: number; text: string } & (
  | { type: 'user'; speaker?: string; quote?: string; files: { kind: StoredFile['kind']; name: string }[] }
  | { type: 'assistant'; model: string; usage?: Usage; steps: ToolStep[] }
);

export interface Stretch {
  /** Oldest first. */
  messages: Message[];
  hasEarlier: boolean;
}

/** The `count` messages before a position, or the last ones. It reads no further back, however long the session is. */
export async function readStretch(
  { transcripts }: Bridge,
  sessionId: string,
  { before, count }: { before?: number; count: number },
): Promise<Stretch> {
  const messages: Message[] = [];
  // Read backwards, a step's results come before its calls. Some providers number the calls anew in each step.
  const results = new Map<string, ToolResultEntry>();
  for await (const { position, entry } of transcripts.backwards(sessionId, before)) {
    if (entry.type === 'tool-result') results.set(entry.callId, entry);
    if (entry.type !== 'user' && entry.type !== 'assistant') continue;
    if (messages.length >= count) return { messages: messages.reverse(), hasEarlier: true };
    messages.push(entry.type === 'user' ? userMessage(position, entry) : assistantMessage(position, entry, results));
    if (entry.type === 'assistant') for (const { id } of entry.toolCalls) results.delete(id);
  }
  return { messages: messages.reverse(), hasEarlier: false };
}

function userMessage(position: number, { at, text, speaker, quote, files = [] }: UserEntry): Message {
  return {
    type: 'user',
    position,
    at,
    speaker: speaker && speakerName(speaker),
    text: clip(text),
    quote: quote && clip(quote, MAX_STEP_CHARS),
    files: files.map(({ kind, path }) => ({ kind, name: basename(path) })),
  };
}

function assistantMessage(position: number, entry: AssistantEntry, results: Map<string, ToolResultEntry>): Message {
  const steps = entry.toolCalls.map((call) => {
    const result = results.get(call.id);
    return {
      name: call.name,
      arguments: clip(call.arguments, MAX_STEP_CHARS),
      result: result && clip(result.text, MAX_STEP_CHARS),
      failed: result?.failed,
    };
  });
  const { at, text, model, usage } = entry;
  return { type: 'assistant', position, at, model, usage, steps, text: clip(text) };
}

export function clip(text: string, maxChars = MAX_MESSAGE_CHARS): string {
  return text.length > maxChars ? `${text.slice(0, maxChars).toWellFormed()}…` : text;
}
