import type { Clock } from '../../base/clock.ts';
import type { Entry, ToolCall } from '../../store/transcript.ts';
import type { Turn } from '../agent.ts';
import { ShutdownError } from '../shutdown.ts';

const CUT_OFF = 'This step was cut off. It may have run in part or in full.';

/** Writes what an external agent says and does into the transcript, in the form of the built-in agent's steps. */
export class StepLog {
  /** Said since the latest step. */
  text = '';
  /** Said before it. */
  earlierText = '';
  readonly #turn: Turn;
  readonly #agentId: string;
  readonly #clock: Clock;
  readonly #open = new Set<string>();

  constructor(turn: Turn, agentId: string, clock: Clock) {
    this.#turn = turn;
    this.#agentId = agentId;
    this.#clock = clock;
  }

  call(call: ToolCall): void {
    const text = this.text.trim();
    this.#append({ type: 'assistant', at: this.#clock.now(), text, toolCalls: [call], model: this.#agentId });
    this.#open.add(call.id);
    this.earlierText = text || this.earlierText;
    this.text = '';
  }

  async start(callId: string): Promise<void> {
    this.#append({ type: 'tool-start', at: this.#clock.now(), callId });
    await this.#turn.transcript.synced();
  }

  result(callId: string, result: { text: string; failed?: boolean }): void {
    if (this.#open.delete(callId)) this.#append({ type: 'tool-result', at: this.#clock.now(), callId, ...result });
  }

  closeOpenCalls(): void {
    for (const callId of this.#open) this.result(callId, { text: CUT_OFF, failed: true });
  }

  #append(entry: Entry): void {
    if (!(this.#turn.signal.reason instanceof ShutdownError)) this.#turn.transcript.append(entry);
  }
}
