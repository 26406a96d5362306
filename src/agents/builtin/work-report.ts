import type { Language } from '../../base/language.ts';
import { parseObject } from '../../models/json.ts';
import type { AssistantEntry, ToolCall } from '../../store/transcript.ts';
import { redact } from '../../text/redact.ts';
import { truncate } from '../../text/chunk.ts';
import { phrases } from './phrases.ts';
import type { History } from './steps.ts';

/** Together these keep the report within one message. */
const LISTED_CALLS = 12;
const SUBJECT_CHARS = 70;

/** Stands in for the answer when the model gives none. */
export function reportWork(steps: AssistantEntry[], history: History, language: Language): string {
  const words = phrases[language];
  const calls = steps.flatMap(({ toolCalls }) => toolCalls);
  if (!calls.length) return words.noAnswer;
  const failedIds = new Set(
    history.flatMap((entry) => (entry.type === 'tool-result' && entry.failed ? entry.callId : [])),
  );
  const lines = calls
    .slice(-LISTED_CALLS)
    .map((call) => `- \`${label(call)}\`${failedIds.has(call.id) ? words.failed : ''}`);
  const unlisted = calls.length - lines.length;
  return [words.unfinished + (unlisted ? ` ${words.earlierSteps(unlisted)}` : ''), lines.join('\n'), words.goOn].join(
    '\n\n',
  );
}

function label(call: ToolCall): string {
  const { path, command, url, query } = parseObject(call.arguments) ?? {};
  const subject = [command, url, query, path].find((value) => typeof value === 'string') ?? '';
  return truncate(
    redact(`${call.name} ${subject}`)
      .replaceAll(/[\s`]+/g, ' ')
      .trim(),
    SUBJECT_CHARS,
  );
}
