import { SECOND_MS } from '../../src/base/clock.ts';
import type { ModelRequest } from '../simulators/model/request.ts';
import type { Step, StepParts } from '../simulators/model/step.ts';
import type { Evidence } from './evidence.ts';
import { messagesIn, paragraphMark } from './marks.ts';

export type Wish = 'short' | 'streamed' | 'long' | 'huge' | 'command' | 'file';

/** A long answer takes several messages, and a huge one goes as a file. */
const SHAPES: Partial<Record<Wish, { paragraphs: number; sentences: number; paceMs?: number }>> = {
  streamed: { paragraphs: 5, sentences: 3, paceMs: 2 * SECOND_MS },
  long: { paragraphs: 6, sentences: 14 },
  huge: { paragraphs: 30, sentences: 16 },
};
const SENTENCE = ' This sentence only takes up room here.';

const failure =
  (status: number, message = 'It failed') =>
  (): StepParts => ({ error: { status, message } });
const halfOf = ({ chunks = [], ...step }: StepParts) => ({ ...step, chunks: chunks.slice(0, chunks.length >> 1) });

/** Each spoils a sound step. Those named `harmless` leave an answer that can be used. */
export const MODEL_FAULTS: Record<string, (step: StepParts) => StepParts> = {
  '400': failure(400),
  '401': failure(401),
  '402': failure(402),
  '403': failure(403),
  '429': failure(429),
  '500': failure(500),
  'gateway page': () => ({ error: { status: 502, body: '<html>Bad Gateway</html>' } }),
  'context too long': failure(400, "This model's maximum context length is 8192 tokens"),
  silence: () => ({ stall: true }),
  empty: () => ({}),
  stall: (step) => ({ ...halfOf(step), stall: true }),
  reset: (step) => ({ ...halfOf(step), reset: true }),
  cut: (step) => ({ ...halfOf(step), cut: true }),
  'stream error': (step) => ({ ...halfOf(step), streamError: 'The server is overloaded' }),
  'harmless wait': (step) => ({ ...step, wait: 20 * SECOND_MS }),
  'harmless reasoning': (step) => ({ ...step, reasoning: 'Let me see.' }),
  'harmless output limit': (step) => ({ ...step, truncated: !step.toolCalls }),
  ...Object.fromEntries(
    (['no-index', 'no-id', 'name-repeated', 'name-split', 'arguments-repeated', 'arguments-object'] as const).map(
      (garble) => [`harmless ${garble}`, (step: StepParts) => ({ ...step, garble })],
    ),
  ),
};

export interface ScriptParts {
  wishes: Map<number, Wish>;
  evidence: Evidence;
  /** A command that counts its own runs. */
  commandFor(id: number): string;
  nextFault(): string | undefined;
}

/** A sensible model: it answers every open message, gives the same answer when asked again, and repeats no call. */
export function modelScript(parts: ScriptParts) {
  return (request: ModelRequest): Step => {
    const { messages, at, system } = request;
    // Summaries and memories are not part of a turn.
    if (!system.includes('The stamp on a user message')) return 'Nothing of note.';
    const written = (from: number) =>
      messagesIn(
        messages
          .slice(from)
          .flatMap(({ role, text }) => (role === 'user' ? [text] : []))
          .join(),
      );
    const answeredUpTo = messages.findLastIndex(
      ({ role, text }) => role === 'assistant' && /ans|set it aside/.test(text),
    );
    const pending = written(answeredUpTo + 1);
    if (pending.length === 0) return 'Noted.';

    const fault = parts.nextFault();
    const spoiled = fault !== undefined && !fault.startsWith('harmless');
    const record = { at, history: written(0).slice(-pending.length - 2), pending, failed: spoiled };
    parts.evidence.requests.push(record);
    const step = soundStep(request, pending, parts);
    return fault === undefined ? step : MODEL_FAULTS[fault]!(step);
  };
}

function soundStep({ messages, body }: ModelRequest, pending: number[], parts: ScriptParts): StepParts {
  const called = messagesIn(JSON.stringify(messages.flatMap(({ toolCalls }) => toolCalls)));
  const due = pending.find((id) => parts.wishes.get(id) === 'command' && !called.includes(id));
  if (due !== undefined && body.tools && body.tool_choice !== 'none') {
    return { toolCalls: [{ name: 'run_command', args: { command: parts.commandFor(due) } }] };
  }
  const wish = parts.wishes.get(pending.at(-1)!)!;
  const shape = SHAPES[wish] ?? { paragraphs: 1, sentences: 1 };
  const chunks = Array.from({ length: shape.paragraphs }, (_, index) => {
    return `${paragraphMark(pending, index + 1, shape.paragraphs)}${SENTENCE.repeat(shape.sentences)}\n\n`;
  });
  return { chunks, paceMs: shape.paceMs };
}
