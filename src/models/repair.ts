import type { AssistantEntry, ToolCall, ToolResultEntry, UserEntry } from '../store/transcript.ts';
import { parseObject } from './json.ts';
import type { ModelRequest } from './model.ts';

export type RepairedEntry = UserEntry | AssistantEntry | ToolResultEntry;

const NOT_RUN = 'This step was not run.';
const CUT_OFF = 'This step was interrupted. It may have run in part or in full.';

/**
 * A history that every API accepts: each call has an id of its own, a valid name and arguments, and exactly one result
 * right behind it. An entry's repair never depends on a later step, so a longer history keeps the same prefix.
 */
export function repairHistory(history: ModelRequest['history']): RepairedEntry[] {
  const usedIds = new Set<string>();
  return history.flatMap((entry, index): RepairedEntry[] => {
    if (entry.type === 'user') return [entry];
    if (entry.type !== 'assistant' || (!entry.text.trim() && !entry.toolCalls.length)) return [];
    const outcomes = outcomesAfter(history, index);
    const steps = entry.toolCalls.map((stored) => {
      const call = repairCall(stored, usedIds);
      const outcome = outcomes.get(stored.id) ?? { text: NOT_RUN, failed: true };
      const result: ToolResultEntry = { type: 'tool-result', at: entry.at, ...outcome, callId: call.id };
      return { call, result };
    });
    return [{ ...entry, toolCalls: steps.map(({ call }) => call) }, ...steps.map(({ result }) => result)];
  });
}

type Outcome = Pick<ToolResultEntry, 'text' | 'failed'>;

function outcomesAfter(history: ModelRequest['history'], index: number): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  for (let next = index + 1; next < history.length; next++) {
    const entry = history[next];
    if (!entry || entry.type === 'assistant') break;
    if (entry.type === 'tool-result') outcomes.set(entry.callId, entry);
    if (entry.type === 'tool-start' && !outcomes.has(entry.callId)) {
      outcomes.set(entry.callId, { text: CUT_OFF, failed: true });
    }
  }
  return outcomes;
}

function repairCall(call: ToolCall, usedIds: Set<string>): ToolCall {
  let id = call.id;
  for (let suffix = usedIds.size; !id || usedIds.has(id); suffix++) id = `call_${suffix}`;
  usedIds.add(id);
  return {
    ...call,
    id,
    name: call.name.replaceAll(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
    arguments: parseObject(call.arguments) ? call.arguments : '{}',
  };
}
