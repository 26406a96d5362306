import type { Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import { unlessAborted } from '../net/http.ts';
import type { Settings } from '../settings/settings.ts';
import type { ToolCall, Transcript } from '../store/transcript.ts';
import { Gate, type Passage } from './gate.ts';
import { hasSideEffects } from './policy.ts';
import { parseArguments, specOf } from './specs.ts';
import type { Tool, Toolbox, ToolContext } from './tool.ts';

/** Keeps one result, from whatever tool, from filling the model's window. */
const MAX_RESULT_CHARS = 50_000;

export interface ToolboxParts {
  tools: readonly Tool[];
  context: ToolContext;
  transcript: Transcript;
  settings: Settings;
  clock: Clock;
  log: Log;
}

/** The tools of one turn. The caller appends each result to the transcript. */
export function createToolbox({ tools, context, transcript, settings, clock, log }: ToolboxParts): Toolbox {
  const gate = new Gate(context, transcript, settings);
  const { signal } = context;
  /** The step in which the user denied a call and said what to do instead. */
  let redirectedStep: number | undefined;
  const currentStep = (): number =>
    transcript.recent.findLast(({ entry }) => entry.type === 'assistant')?.position ?? 0;

  async function attempt(call: ToolCall, interrupted: boolean): Promise<string> {
    if (redirectedStep === currentStep()) throw new Error('Not run: the user has given new instructions.');
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) throw new Error(`There is no tool "${call.name}". Use one of: ${tools.map((t) => t.name).join(', ')}.`);
    const args = parseArguments(tool, call.arguments);
    const action = await tool.action(args, context);
    const passage = await gate.pass(action, interrupted ? `${call.name} ${call.arguments}` : undefined);
    if (passage.kind === 'denied' && passage.guidance) redirectedStep = currentStep();
    if (passage.kind !== 'allowed') throw new Error(explain(passage));
    signal.throwIfAborted();
    if (hasSideEffects(action)) {
      transcript.append({ type: 'tool-start', at: clock.now(), callId: call.id });
      await transcript.synced();
      signal.throwIfAborted();
    }
    return tool.run(args, context);
  }

  return {
    specs: tools.map(specOf),

    async execute(call) {
      signal.throwIfAborted();
      const interrupted = wasInterrupted(transcript, call.id);
      try {
        // A tool that ignores the signal must not hold up /stop.
        return { text: bounded(await unlessAborted(attempt(call, interrupted), signal)) };
      } catch (error) {
        signal.throwIfAborted();
        const text = describeError(error);
        log.debug(`Tool ${call.name} failed: ${text}`);
        const history = interrupted ? 'A restart cut off an earlier try, which may have run in part or in full. ' : '';
        return {
          text: bounded(history + (context.confined ? text.replaceAll(context.folder, '.') : text)),
          failed: true,
        };
      }
    },

    async permit(action) {
      try {
        const passage = await gate.pass(action);
        if (passage.kind === 'allowed') return { allowed: true };
        return { allowed: false, guidance: passage.kind === 'refused' ? passage.why : passage.guidance };
      } catch (error) {
        signal.throwIfAborted();
        return { allowed: false, guidance: describeError(error) };
      }
    },
  };
}

/** Looks no further back than the current step, as some providers number their calls anew in each. */
function wasInterrupted({ recent }: Transcript, callId: string): boolean {
  const last = recent.findLast(
    ({ entry }) => entry.type === 'assistant' || ('callId' in entry && entry.callId === callId),
  );
  return last?.entry.type === 'tool-start';
}

function explain(passage: Exclude<Passage, { kind: 'allowed' }>): string {
  if (passage.kind === 'refused') return `Not run. ${passage.why}`;
  const next = passage.guidance ? `They said: ${passage.guidance}` : 'Do not try another way to do the same.';
  return `Not run: the user did not allow it. ${next}`;
}

function bounded(text: string): string {
  if (text.length <= MAX_RESULT_CHARS) return text;
  return `${text.slice(0, MAX_RESULT_CHARS).toWellFormed()}\n[${text.length - MAX_RESULT_CHARS} more characters cut]`;
}
