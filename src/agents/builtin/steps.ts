import { randomUUID } from 'node:crypto';
import type { ModelRequest } from '../../models/model.ts';
import type { AssistantEntry, ToolCall, Transcript, Usage } from '../../store/transcript.ts';

export type History = ModelRequest['history'];

export function historyOf(transcript: Transcript): History {
  return transcript.recent.map(({ entry }) => entry);
}

export function isFinalAnswer(entry: History[number] | undefined): entry is AssistantEntry & { toolCalls: [] } {
  return entry?.type === 'assistant' && entry.toolCalls.length === 0 && entry.text.trim() !== '';
}

export function sinceLastUserEntry(history: History): History {
  return history.slice(history.findLastIndex(({ type }) => type === 'user') + 1);
}

export function stepsIn(history: History): AssistantEntry[] {
  return history.filter((entry) => entry.type === 'assistant');
}

/** The latest step's calls that have no result. Calls left open before a user entry are void: the user has moved on. */
export function openCalls(history: History): ToolCall[] {
  const work = sinceLastUserEntry(history);
  const step = work.findLast((entry) => entry.type === 'assistant');
  if (!step) return [];
  const results = work.slice(work.lastIndexOf(step)).filter((entry) => entry.type === 'tool-result');
  return step.toolCalls.filter(({ id }) => !results.some(({ callId }) => callId === id));
}

export function newCallId(): string {
  return `call_${randomUUID().replaceAll('-', '')}`;
}

/** Some servers send no ids, or count from zero in every answer. Start marks and results find their call by its id. */
export function withUniqueIds(calls: ToolCall[], history: History): ToolCall[] {
  const used = new Set(stepsIn(history).flatMap(({ toolCalls }) => toolCalls.map(({ id }) => id)));
  return calls.map((call) => {
    const id = call.id && !used.has(call.id) ? call.id : newCallId();
    used.add(id);
    return { ...call, id };
  });
}

export function totalUsage(steps: { usage?: Usage }[]): Usage | undefined {
  const usages = steps.flatMap(({ usage }) => usage ?? []);
  const sum = (field: keyof Usage): number => usages.reduce((total, usage) => total + usage[field], 0);
  return usages.length ? { inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') } : undefined;
}
