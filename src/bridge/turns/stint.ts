import { recipientOf } from '../contacts.ts';
import type { Records } from '../records.ts';
import type { Session } from '../sessions.ts';
import type { Slots } from './slots.ts';
import type { RunningTurn, Turn } from './turn.ts';

/** Typing starts after the model's request has left, and an instant answer needs none. */
const TYPING_DELAY_MS = 100;

/** What a session holds while it works: a slot, the typing sign and a running clock. Waiting for the user, it holds none. */
export class Stint {
  readonly session: Session;
  readonly lane: string;
  /** Set once it has a slot. */
  turn: Turn | undefined;
  readonly #records: Records;
  readonly #slots: Slots;
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  #typing: AbortController | undefined;
  #workedBeforeMs = 0;
  #workingSince: number | undefined;
  #waits = 0;

  readonly control: RunningTurn = {
    signal: this.signal,
    workedMs: () => this.workedMs(),
    waitFor: (answer) => this.#waitFor(answer),
  };

  constructor(records: Records, slots: Slots, session: Session, lane: string) {
    this.#records = records;
    this.#slots = slots;
    this.session = session;
    this.lane = lane;
  }

  get waitsForUser(): boolean {
    return this.#waits > 0;
  }

  workedMs(): number {
    return (
      this.#workedBeforeMs + (this.#workingSince === undefined ? 0 : this.#records.clock.now() - this.#workingSince)
    );
  }

  async begin(): Promise<void> {
    await this.#slots.take(this, this.signal);
    this.#workingSince ??= this.#records.clock.now();
  }

  showTyping(): void {
    const { contacts, channels, clock } = this.#records;
    this.#typing?.abort();
    const { signal } = (this.#typing = new AbortController());
    const delay = clock.after(TYPING_DELAY_MS, () => {
      const contact = contacts.get(this.session.contactId);
      void channels.get(contact.channel).showTyping?.(recipientOf(contact), signal);
    });
    signal.addEventListener('abort', () => delay[Symbol.dispose]());
  }

  abort(reason: Error): void {
    this.#abort.abort(reason);
  }

  end(): void {
    this.#workedBeforeMs = this.workedMs();
    this.#workingSince = undefined;
    this.#typing?.abort();
    this.#slots.release(this);
  }

  async #waitFor<T>(answer: Promise<T>): Promise<T> {
    this.#waits++;
    this.end();
    const result = await answer.finally(() => this.#waits--);
    await this.begin();
    if (this.#typing) this.showTyping();
    return result;
  }
}
