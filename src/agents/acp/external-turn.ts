import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { Models, ToolSpec } from '../../models/model.ts';
import type { Usage } from '../../store/transcript.ts';
import { visibleText } from '../../text/visible.ts';
import type { ChangeLog } from '../../tools/changes/change-log.ts';
import type { Turn, TurnResult } from '../agent.ts';
import { summarize } from '../builtin/compaction.ts';
import { isFinalAnswer, newCallId, stepsIn } from '../builtin/steps.ts';
import { reportWork } from '../builtin/work-report.ts';
import { excerpt, promptOf, splitHistory } from './briefing.ts';
import { AgentError, explained, faultOf } from './failure.ts';
import type { Placement } from './launch.ts';
import type { Link, Links } from './links.ts';
import { Observer } from './observer.ts';
import { phrases } from './phrases.ts';
import type { AgentSpec } from './presets.ts';
import { RemoteSession, type SessionParts } from './remote-session.ts';
import { StepLog } from './step-log.ts';
import { isRepeatable } from './step.ts';
import { supervisedPrompt, type Ending } from './supervised-prompt.ts';
import type { WarmSessions } from './warm-sessions.ts';

/** What belongs to the chat. For files, commands and the web an agent has tools of its own. */
const BRIDGE_TOOLS = new Set(['send_file', 'remember', 'recall', 'list_memories', 'forget', 'schedule']);

export interface ExternalParts extends SessionParts {
  log: Log;
  models: Models;
  changes: ChangeLog;
  links: Links;
  warm: WarmSessions;
}

export interface Assignment {
  spec: AgentSpec;
  /** One of the agent's own. */
  model: string | undefined;
}

/** One turn, worked by an external agent. */
export class ExternalTurn {
  readonly #parts: ExternalParts;
  readonly #turn: Turn;
  readonly #spec: AgentSpec;
  readonly #model: string | undefined;
  readonly #say: typeof phrases.zh;
  readonly #bridgeTools: ToolSpec[];
  /** Said before the answer. */
  readonly #notices = new Set<string>();

  constructor(parts: ExternalParts, { spec, model }: Assignment, turn: Turn) {
    this.#parts = parts;
    this.#turn = turn;
    this.#spec = spec;
    this.#model = model;
    this.#say = phrases[turn.toolContext.language];
    this.#bridgeTools = turn.toolbox.specs.filter(({ name }) => BRIDGE_TOOLS.has(name));
  }

  async run(): Promise<TurnResult> {
    const { transcript, signal, toolContext } = this.#turn;
    const last = transcript.recent.at(-1)?.entry;
    if (isFinalAnswer(last)) return { text: last.text, model: last.model, usage: last.usage };
    if (this.#mayHaveActed()) return this.#leaveToUser(this.#say.editorQuit(this.#spec.name));
    try {
      return await this.#attempt().catch((error: unknown) => this.#recover(error));
    } catch (error) {
      signal.throwIfAborted();
      throw explained(error, this.#spec.name, toolContext.language);
    }
  }

  async #recover(error: unknown): Promise<TurnResult> {
    const fault = faultOf(error);
    if (this.#turn.signal.aborted || (fault !== 'crashed' && fault !== 'lost-session')) throw error;
    this.#parts.log.warn(`${this.#spec.name}: ${fault} in session ${this.#turn.sessionId}.`);
    this.#parts.links.forget(this.#turn.sessionId);
    const cause = this.#say.faults[fault](this.#spec.name);
    if (this.#mayHaveActed()) return this.#leaveToUser(cause);
    this.#notices.add(`${cause} ${this.#say.carryingOn}`);
    return this.#attempt();
  }

  async #attempt(): Promise<TurnResult> {
    const { links, warm, clock } = this.#parts;
    const { sessionId, signal } = this.#turn;
    const link = this.#usableLink();
    const remote = await this.#open(link);
    const steps = new StepLog(this.#turn, this.#spec.id, clock);
    const known = remote.id === link?.remoteId ? link : undefined;
    try {
      const result = await this.#converse(remote, known, steps);
      warm.keep(sessionId, remote);
      return result;
    } catch (error) {
      steps.closeOpenCalls();
      // A first prompt that failed may have taken the instructions and the summary with it.
      if (!known && !signal.aborted) links.forget(sessionId);
      if (remote.alive && (signal.aborted || faultOf(error) === 'refused')) warm.keep(sessionId, remote);
      else await remote.close();
      throw error;
    }
  }

  /** An agent's session is out of date once another agent has answered. */
  #usableLink(): Link | undefined {
    const link = this.#parts.links.get(this.#turn.sessionId);
    const { id } = this.#spec;
    const lastSpeaker = stepsIn(splitHistory(this.#turn).earlier).at(-1)?.model ?? id;
    return link?.agentId === id && lastSpeaker === id ? link : undefined;
  }

  async #open(link: Link | undefined): Promise<RemoteSession> {
    const { sessionId, folder, signal, toolContext } = this.#turn;
    const placement: Placement = { spec: this.#spec, folder, confined: toolContext.confined };
    const warm = await this.#parts.warm.take(sessionId, placement);
    if (warm && warm.id === link?.remoteId) return warm;
    await warm?.close();
    // What an agent stores in the sandbox ends with it.
    const earlierId = placement.confined ? undefined : link?.remoteId;
    const remote = new RemoteSession(placement, this.#parts);
    await remote.open(earlierId, this.#bridgeTools, signal);
    if (earlierId !== undefined && remote.id !== earlierId) {
      this.#notices.add(`${this.#say.faults['lost-session'](this.#spec.name)} ${this.#say.carryingOn}`);
    }
    return remote;
  }

  async #converse(remote: RemoteSession, known: Link | undefined, steps: StepLog): Promise<TurnResult> {
    const turn = this.#turn;
    const { id: agentId, name: agentName } = this.#spec;
    const asks = await remote.makeAsk();
    if (!asks && !(await this.#mayRunUnasked())) return this.#answer([this.#say.notAllowed(agentName)]);
    if (this.#model && !(await remote.useModel(this.#model))) {
      this.#notices.add(this.#say.modelGone(agentName, this.#model));
    }
    const link = { agentId, remoteId: remote.id, instructionsDigest: hash('sha256', turn.instructions) };
    const prompt = await promptOf({
      instructions: known?.instructionsDigest === link.instructionsDigest ? undefined : turn.instructions,
      summary: known ? undefined : await this.#summary(),
      messages: splitHistory(turn).current.filter((entry) => entry.type === 'user'),
      withPictures: remote.seesPictures,
    });
    // An agent that does not ask may not report either, so its whole turn counts as one step.
    const wholeTurn = newCallId();
    if (!asks) {
      steps.call({ id: wholeTurn, name: agentId, arguments: '{}' });
      await steps.start(wholeTurn);
    }
    turn.signal.throwIfAborted();
    if (!isDeepStrictEqual(known, link)) this.#parts.links.set(turn.sessionId, link);

    const onText = (text: string): void =>
      turn.onText(() => [...this.#notices, visibleText(text, { isGrowing: true })].join('\n\n'));
    const listener = new Observer({ ...this.#parts, turn, steps, agentName, bridgeTools: this.#bridgeTools, onText });
    const ending = await supervisedPrompt(remote, { prompt, listener, turn }, this.#parts).finally(() =>
      listener.finish(),
    );
    turn.signal.throwIfAborted();
    steps.result(wholeTurn, { text: ending.reason });
    steps.closeOpenCalls();
    return this.#answer(this.#lastWords(steps, ending, listener.refused), ending.usage);
  }

  /** Even in full-auto, the policy asks about a late message or a project that routing chose. */
  async #mayRunUnasked(): Promise<boolean> {
    const { toolbox, toolContext } = this.#turn;
    if (toolContext.mode() !== 'full-auto') throw new AgentError('cannot-ask');
    return (await toolbox.permit({ kind: 'external', name: this.#spec.name, input: '' })).allowed;
  }

  async #summary(): Promise<string | undefined> {
    const { models, clock, log } = this.#parts;
    const { transcript, signal, model } = this.#turn;
    const { earlier } = splitHistory(this.#turn);
    if (earlier.length === 0 && !transcript.summary) return undefined;
    try {
      return await summarize(transcript, { model: models.route(model), signal, clock });
    } catch (error) {
      signal.throwIfAborted();
      log.info(`${this.#spec.name} gets an excerpt, since no summary could be made: ${describeError(error)}`);
      return excerpt(transcript, earlier);
    }
  }

  #lastWords(steps: StepLog, { reason }: Ending, refused: boolean): string[] {
    const { name } = this.#spec;
    const text = visibleText(steps.text);
    if (reason === 'out-of-time') return [text, this.#say.outOfTime(name)];
    if (reason === 'max_tokens' || reason === 'max_turn_requests') return [text, this.#say.cutShort(name)];
    if (text) return [text];
    return refused ? [this.#say.stepRefused(name)] : [visibleText(steps.earlierText), this.#workReport()];
  }

  #mayHaveActed(): boolean {
    return stepsIn(splitHistory(this.#turn).current).some(({ toolCalls }) => !toolCalls.every(isRepeatable));
  }

  /** Prompted again, the agent could repeat any of its steps, the finished ones too. */
  #leaveToUser(cause: string): TurnResult {
    return this.#answer([`${cause} ${this.#say.notRepeated}`, this.#workReport()]);
  }

  #workReport(): string {
    const { current } = splitHistory(this.#turn);
    return reportWork(stepsIn(current), current, this.#turn.toolContext.language);
  }

  #answer(blocks: string[], usage?: Usage): TurnResult {
    const result = { text: [...this.#notices, ...blocks].filter(Boolean).join('\n\n'), model: this.#spec.id, usage };
    this.#turn.transcript.append({ type: 'assistant', at: this.#parts.clock.now(), toolCalls: [], ...result });
    return result;
  }
}
