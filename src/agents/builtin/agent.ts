import { MINUTE_MS, type Clock } from '../../base/clock.ts';
import type { Log } from '../../base/log.ts';
import { ModelError } from '../../models/errors.ts';
import type { ModelReply, ModelRequest, Models } from '../../models/model.ts';
import type { Settings } from '../../settings/settings.ts';
import type { AssistantEntry } from '../../store/transcript.ts';
import { timeStamp } from '../../text/stamp.ts';
import { visibleText } from '../../text/visible.ts';
import type { Agent, Turn, TurnResult } from '../agent.ts';
import { ShutdownError } from '../shutdown.ts';
import { FittedModel } from './fitted-model.ts';
import { phrases } from './phrases.ts';
import {
  historyOf,
  isFinalAnswer,
  openCalls,
  sinceLastUserEntry,
  stepsIn,
  totalUsage,
  withUniqueIds,
} from './steps.ts';
import { reportWork } from './work-report.ts';

/** Until then, the time stamp of the latest entry is as good as the current time. */
const STALE_STAMP_MS = 5 * MINUTE_MS;
/** Text beside a tool call that is no longer than this only says what the model is about to do. */
const MAX_NARRATION_CHARS = 80;
/** Only a model that is stuck in a loop asks for more at once. */
const MAX_CALLS_PER_STEP = 100;
const TOO_MANY_CALLS = `Not run: a step may have ${MAX_CALLS_PER_STEP} calls at most.`;
const ABOUT_STAMPS = 'The stamp on a user message is when it was sent; the latest is now. Write no stamps yourself.';
const AT_LIMIT =
  'This turn has reached its limit. Call no more tools. Tell the user now, in their language, what was done and what is left.';
const WAS_EMPTY = 'Your reply was empty. Call no tools, and answer the user now, in their language.';
const STOPPED_EARLY = 'The user stopped the turn before this step ran.';
const STOPPED_MIDWAY = 'The user stopped the turn during this step. It may have run in part.';

export interface BuiltinAgentOptions {
  models: Models;
  settings: Settings;
  clock: Clock;
  log: Log;
}

/** Asks the model, runs the tools it calls, and asks again. The transcript is its only state, so any run can resume. */
export class BuiltinAgent implements Agent {
  readonly #options: BuiltinAgentOptions;

  constructor(options: BuiltinAgentOptions) {
    this.#options = options;
  }

  async run(turn: Turn): Promise<TurnResult> {
    const { transcript, signal } = turn;
    const model = new FittedModel(this.#options.models.route(turn.model), transcript, this.#options);
    const steps = stepsIn(sinceLastUserEntry(historyOf(transcript)));
    try {
      for (;;) {
        const last = transcript.recent.at(-1)?.entry;
        if (isFinalAnswer(last))
          return { text: this.#textOf(last, steps.at(-2)), model: last.model, usage: totalUsage(steps) };
        if (steps.length) await this.#finishStep(turn);
        const reply = await this.#nextStep(turn, model, steps);
        signal.throwIfAborted();
        const toolCalls = withUniqueIds(reply.toolCalls, historyOf(transcript));
        const step: AssistantEntry = { type: 'assistant', at: this.#options.clock.now(), ...reply, toolCalls };
        transcript.append(step);
        steps.push(step);
      }
    } catch (error) {
      if (signal.aborted && !(signal.reason instanceof ShutdownError)) this.#closeOpenCalls(turn);
      throw signal.aborted ? signal.reason : error;
    }
  }

  #textOf({ text, truncated }: AssistantEntry, before: AssistantEntry | undefined): string {
    const say = phrases[this.#options.settings.get('language')];
    // Models often write their answer beside a last call, such as `remember`, and then only sign off.
    const earlier = before && before.text.length > Math.max(text.length, MAX_NARRATION_CHARS) ? before.text : '';
    return [earlier, text, truncated && `${say.truncated} ${say.goOn}`].filter(Boolean).join('\n\n');
  }

  async #finishStep(turn: Turn): Promise<void> {
    const { transcript, toolbox, signal } = turn;
    const history = historyOf(transcript);
    const runnable = stepsIn(history).at(-1)?.toolCalls.slice(0, MAX_CALLS_PER_STEP) ?? [];
    for (const call of openCalls(history)) {
      signal.throwIfAborted();
      const result = runnable.includes(call) ? await toolbox.execute(call) : { text: TOO_MANY_CALLS, failed: true };
      if (signal.reason instanceof ShutdownError) throw signal.reason;
      transcript.append({ type: 'tool-result', at: this.#options.clock.now(), callId: call.id, ...result });
    }
    signal.throwIfAborted();
    await turn.takeNewMessages();
  }

  /** Always has tool calls or text. */
  async #nextStep(turn: Turn, model: FittedModel, steps: AssistantEntry[]): Promise<ModelReply> {
    const { settings, clock } = this.#options;
    const outOfTime = turn.workedMs() >= settings.get('turn.maxMinutes') * MINUTE_MS;
    const last = steps.at(-1);
    if (last && (outOfTime || steps.length >= settings.get('turn.maxSteps'))) {
      return this.#demandAnswer(turn, model, { nudge: AT_LIMIT, lastModel: last.model, steps });
    }
    const isStale = clock.now() - (turn.transcript.recent.at(-1)?.entry.at ?? 0) > STALE_STAMP_MS;
    const reply = await ask(turn, model, { nudge: isStale ? `(It is now ${timeStamp(clock.now())}.)` : undefined });
    if (reply.text || reply.toolCalls.length) return reply;
    const answer = await this.#demandAnswer(turn, model, { nudge: WAS_EMPTY, lastModel: reply.model, steps });
    return { ...answer, usage: totalUsage([reply, answer]) };
  }

  async #demandAnswer(
    turn: Turn,
    model: FittedModel,
    { nudge, lastModel, steps }: { nudge: string; lastModel: string; steps: AssistantEntry[] },
  ): Promise<ModelReply> {
    const reply = await ask(turn, model, { nudge, forbidTools: true }).catch((error: unknown) => {
      // What was done matters more to the user than why the last word is missing.
      if (error instanceof ModelError && steps.length) return undefined;
      throw error;
    });
    if (reply?.text) return { ...reply, toolCalls: [] };
    const text = reportWork(steps, historyOf(turn.transcript), this.#options.settings.get('language'));
    return { text, toolCalls: [], model: reply?.model ?? lastModel, usage: reply?.usage };
  }

  #closeOpenCalls({ transcript }: Turn): void {
    const history = historyOf(transcript);
    for (const { id } of openCalls(history)) {
      const started = history.some((entry) => entry.type === 'tool-start' && entry.callId === id);
      const text = started ? STOPPED_MIDWAY : STOPPED_EARLY;
      transcript.append({ type: 'tool-result', at: this.#options.clock.now(), callId: id, text, failed: true });
    }
  }
}

async function ask(
  turn: Turn,
  model: FittedModel,
  options: Pick<ModelRequest, 'nudge' | 'forbidTools'>,
): Promise<ModelReply> {
  const reply = await model.complete({
    ...options,
    system: `${turn.instructions}\n\n${ABOUT_STAMPS}`,
    tools: turn.toolbox.specs,
    signal: turn.signal,
    onText: (textSoFar) => turn.onText(() => visibleText(textSoFar, { isGrowing: true })),
  });
  return { ...reply, text: visibleText(reply.text) };
}
