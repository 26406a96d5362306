import type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from '@agentclientprotocol/sdk';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import type { ToolSpec } from '../../models/model.ts';
import type { ChangeLog } from '../../tools/changes/change-log.ts';
import { resolvePath } from '../../tools/paths.ts';
import { hasSideEffects } from '../../tools/policy.ts';
import type { Action, Verdict } from '../../tools/tool.ts';
import type { Turn } from '../agent.ts';
import { newCallId } from '../builtin/steps.ts';
import { StepEdits } from './edits.ts';
import { NO_TURN, type Listener } from './remote-session.ts';
import type { StepLog } from './step-log.ts';
import { actionsOf, callOf, callsBridgeTool, isSpelledOut, merged, outputOf, type Step } from './step.ts';

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };
const UNSAVED = 'The user has unsaved changes in this file.';

interface Tracked {
  step: Step;
  /** Set once it is in the transcript. */
  callId?: string;
  /** An agent may ask about one step twice, as opencode does for a path outside the project. */
  allowed: Set<string>;
  edits: StepEdits | undefined;
}

export interface ObserverParts {
  turn: Turn;
  steps: StepLog;
  agentName: string;
  bridgeTools: readonly ToolSpec[];
  changes: ChangeLog;
  log: Log;
  onText(textSoFar: string): void;
}

/** Follows one prompt: records the agent's steps, and puts those that it asks for through the approval policy. */
export class Observer implements Listener {
  /** The latest step that it asked for was not allowed. */
  refused = false;
  readonly #parts: ObserverParts;
  readonly #tracked = new Map<string, Tracked>();
  readonly #loggingEdits: Promise<void>[] = [];
  #requests: Promise<unknown> = Promise.resolve();
  #over = false;

  constructor(parts: ObserverParts) {
    this.#parts = parts;
  }

  update(update: SessionUpdate): void {
    const { steps } = this.#parts;
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      steps.text += update.content.text;
      this.#parts.onText(steps.text);
    }
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') this.#follow(update);
  }

  async permission({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const { turn, log } = this.#parts;
    // Never "always": the agent would stop asking, in other projects too.
    const choose = (kind: 'allow_once' | 'reject_once'): RequestPermissionResponse => {
      const option = options.find((each) => each.kind === kind);
      return option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED;
    };
    try {
      const tracked = this.#track(toolCall);
      const allowed = this.#isBridgeTool(tracked.step) || (await this.#inOrder(() => this.#decide(tracked)));
      this.refused = !allowed;
      return turn.signal.aborted ? CANCELLED : choose(allowed ? 'allow_once' : 'reject_once');
    } catch (error) {
      if (!turn.signal.aborted) log.warn(`A step was not allowed: ${describeError(error)}`);
      return CANCELLED;
    }
  }

  call(name: string, input: unknown): ReturnType<Listener['call']> {
    return this.#inOrder(() => this.#runBridgeTool(name, input));
  }

  /** A question to the user cannot be taken back, so the turn waits for it even when the agent no longer does. */
  async finish(): Promise<void> {
    this.#over = true;
    await Promise.allSettled([this.#requests, ...this.#loggingEdits]);
  }

  /** So the user has one question at a time, and none about a step that the agent has given up meanwhile. */
  #inOrder<T>(request: () => Promise<T>): Promise<T> {
    const result = this.#requests.then(request, request);
    this.#requests = result;
    return result;
  }

  async #runBridgeTool(name: string, input: unknown): ReturnType<Listener['call']> {
    const { turn, steps, bridgeTools } = this.#parts;
    if (this.#over) return NO_TURN;
    if (!bridgeTools.some((tool) => tool.name === name)) return { text: `There is no tool "${name}".`, failed: true };
    const call = { id: newCallId(), name, arguments: JSON.stringify(input) };
    steps.call(call);
    const result = await turn.toolbox.execute(call);
    steps.result(call.id, result);
    return result;
  }

  #follow(update: Step): void {
    const tracked = this.#track(update);
    const { step, edits } = tracked;
    if (this.#isBridgeTool(step)) return;
    if (step.status !== 'completed' && step.status !== 'failed') {
      edits?.announced(step);
      // The agent's own rules may let it run unasked, so from here on a crash may have cut it off.
      if (isSpelledOut(step)) this.#record(tracked);
      return;
    }
    this.#parts.steps.result(this.#record(tracked), { text: outputOf(step), failed: step.status === 'failed' });
    if (edits) this.#loggingEdits.push(edits.finished(step).catch((error: unknown) => this.#noUndo(error)));
    tracked.edits = undefined;
  }

  async #decide(tracked: Tracked): Promise<boolean> {
    if (this.#over) return false;
    const { turn, steps, agentName } = this.#parts;
    const { step } = tracked;
    const callId = this.#record(tracked);
    const actions = actionsOf(step, agentName, turn.toolContext.language);
    for (const action of actions.filter((each) => !tracked.allowed.has(JSON.stringify(each)))) {
      const verdict = await this.#permit(action);
      if (this.#over) return false;
      if (!verdict.allowed) {
        steps.result(callId, { text: `Not run. ${verdict.guidance ?? 'The user did not allow it.'}`, failed: true });
        return false;
      }
      tracked.allowed.add(JSON.stringify(action));
    }
    await tracked.edits?.allowed(step).catch((error: unknown) => this.#noUndo(error));
    if (actions.some(hasSideEffects)) await steps.start(callId);
    return true;
  }

  async #permit(action: Action): Promise<Verdict> {
    const { toolbox, toolContext, folder } = this.#parts.turn;
    const verdict = await toolbox.permit(action);
    if (!verdict.allowed || action.kind !== 'write') return verdict;
    const unsaved = await toolContext.workspace.unsavedText(await resolvePath(folder, action.path));
    return unsaved === undefined ? verdict : { allowed: false, guidance: UNSAVED };
  }

  #track(update: Step): Tracked {
    const { turn, changes } = this.#parts;
    const known = this.#tracked.get(update.toolCallId);
    const step = merged(known?.step, update);
    if (known) return Object.assign(known, { step });
    // A path that is reported from inside the sandbox must not make the bridge read one outside it.
    const edits = turn.toolContext.confined ? undefined : new StepEdits(changes, turn.toolContext);
    const tracked: Tracked = { step, allowed: new Set(), edits };
    this.#tracked.set(update.toolCallId, tracked);
    return tracked;
  }

  #record(tracked: Tracked): string {
    if (tracked.callId === undefined) this.#parts.steps.call(callOf(tracked.step, (tracked.callId = newCallId())));
    return tracked.callId;
  }

  /** These meet the policy, and are recorded, when the call arrives. */
  #isBridgeTool(step: Step): boolean {
    const names = this.#parts.bridgeTools.map(({ name }) => name);
    return callsBridgeTool(step, names);
  }

  #noUndo(error: unknown): void {
    this.#parts.log.warn(`An edit of ${this.#parts.agentName} cannot be undone: ${describeError(error)}`);
  }
}
