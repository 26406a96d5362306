import { randomUUID } from 'node:crypto';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import type { Core } from '../../bridge/core.ts';

/** Only a window with a command answers, so this long a silence means that there is none. */
const FIRST_ANSWER_MS = 2 * SECOND_MS;

/** All windows hear at once, so the others are not far behind. */
const OTHER_ANSWERS_MS = 300;

export interface WatchRequest {
  id: string;
  contactId: string;
  watch: boolean;
}

/** Takes /watch to the windows. Each keeps its own watches, which thus outlive a change of leader. */
export class RollCall {
  readonly #core: Core;
  readonly #open = new Map<string, { request: WatchRequest; labels: string[]; answered: AbortController }>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Returns the commands that the windows began, or ceased, to watch. */
  async ask(contactId: string, watch: boolean): Promise<string[]> {
    const { desk, clock, closing } = this.#core;
    const id = randomUUID();
    const labels: string[] = [];
    const answered = new AbortController();
    this.#open.set(id, { request: { id, contactId, watch }, labels, answered });
    desk.changed('jobs');
    await sleep(clock, FIRST_ANSWER_MS, AbortSignal.any([answered.signal, closing]));
    await sleep(clock, OTHER_ANSWERS_MS, closing);
    this.#open.delete(id);
    return labels;
  }

  requests(): WatchRequest[] {
    return Array.from(this.#open.values(), ({ request }) => request);
  }

  answer(id: string, labels: string[]): void {
    const open = this.#open.get(id);
    open?.labels.push(...labels);
    open?.answered.abort();
  }
}
