import type { Clock } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { isTooLong } from '../../models/errors.ts';
import type { ModelReply, ModelRequest, ModelRoute } from '../../models/model.ts';
import { historyTokens, textTokens } from '../../models/tokens.ts';
import type { Transcript } from '../../store/transcript.ts';
import { clip } from './clip.ts';
import { compact } from './compaction.ts';
import type { History } from './steps.ts';

/** The rest of the window is for the answer. */
const WINDOW_SHARE = 0.9;
const CLIPPED_CHARS = 600;

type Question = Omit<ModelRequest, 'history' | 'summary'>;

/** Asks a model about one turn's transcript, and makes room when that outgrows the model's window. */
export class FittedModel {
  readonly #model: ModelRoute;
  readonly #transcript: Transcript;
  readonly #services: { clock: Clock; log: Log };
  /** Long texts before this position are sent clipped. It moves only under pressure, so requests keep their prefix. */
  #clipBefore = 0;

  constructor(model: ModelRoute, transcript: Transcript, services: { clock: Clock; log: Log }) {
    this.#model = model;
    this.#transcript = transcript;
    this.#services = services;
  }

  async complete(question: Question): Promise<ModelReply> {
    // From the least loss to the most.
    const remedies = [
      () => this.#compact(question.signal),
      () => this.#compact(question.signal, 1),
      () => this.#clipUpTo(this.#transcript.recent.findLast(({ entry }) => entry.type === 'assistant')?.position),
      () => this.#clipUpTo(this.#transcript.recent.at(-1)?.position),
    ];
    const makeRoom = async (): Promise<boolean> => {
      for (let remedy = remedies.shift(); remedy; remedy = remedies.shift()) if (await remedy()) return true;
      return false;
    };
    for (;;) {
      const request = { ...question, summary: this.#transcript.summary?.text, history: this.#history() };
      if (this.#overflows(request) && (await makeRoom())) continue;
      try {
        return await this.#model.complete(request);
      } catch (error) {
        if (!isTooLong(error) || !(await makeRoom())) throw error;
      }
    }
  }

  #overflows({ system, summary, tools, history }: ModelRequest): boolean {
    const { contextWindow } = this.#model;
    if (contextWindow === undefined) return false;
    const fixed = textTokens(system) + textTokens(summary) + textTokens(JSON.stringify(tools));
    return fixed + historyTokens(history) > contextWindow * WINDOW_SHARE;
  }

  async #compact(signal: AbortSignal, keptMessages?: number): Promise<boolean> {
    const { clock, log } = this.#services;
    const result = await compact(this.#transcript, { model: this.#model, signal, clock }, keptMessages);
    signal.throwIfAborted();
    if (result.kind === 'failed') log.warn(`Could not compact the session: ${describeError(result.error)}`);
    return result.kind === 'compacted';
  }

  #clipUpTo(position = 0): boolean {
    const tokensBefore = historyTokens(this.#history());
    this.#clipBefore = Math.max(this.#clipBefore, position + 1);
    return historyTokens(this.#history()) < tokensBefore;
  }

  /** The user's latest message is never clipped: an answer to part of it would mislead. */
  #history(): History {
    const { recent } = this.#transcript;
    const latest = recent.findLast(({ entry }) => entry.type === 'user')?.entry;
    return recent.map(({ position, entry }) =>
      position >= this.#clipBefore || entry === latest || entry.type === 'tool-start'
        ? entry
        : { ...entry, text: clip(entry.text, CLIPPED_CHARS) },
    );
  }
}
