import { every, MINUTE_MS, SECOND_MS } from '../../base/clock.ts';
import type { Store } from '../../store/store.ts';
import { finishedParagraphs, paragraphs } from '../../text/chunk.ts';
import { reportFault } from '../core.ts';
import { joinBlocks } from '../outbox/plan.ts';
import type { Records } from '../records.ts';
import type { Session } from '../sessions.ts';
import { phrases } from './phrases.ts';

/** An answer that takes less is one message. Each further piece waits twice as long, to make the budget last. */
const FIRST_PIECE_MS = 5 * SECOND_MS;
const FIRST_SIGN_OF_LIFE_MS = 2 * MINUTE_MS;

/** Of a message's length, leaving room for a header and for formatting. */
const PIECE_SHARE = 0.75;

export interface Watched {
  session: Session;
  workedMs(): number;
  /** Tells the model's steps apart, also after a restart. */
  step(): number;
  header(opening: boolean): string | undefined;
}

interface Shown {
  step: number | undefined;
  paragraphs: string[];
}

/** What the phone sees of a slow turn before its answer: whole paragraphs, or else a sparse sign of life. */
export class Progress {
  readonly #records: Records;
  readonly #turn: Watched;
  #readText = (): string => '';
  #pieceGapMs = FIRST_PIECE_MS;
  #signGapMs = FIRST_SIGN_OF_LIFE_MS;
  #lastPostMs = 0;

  constructor(records: Records, turn: Watched) {
    this.#records = records;
    this.#turn = turn;
  }

  /** A group gets the answer alone, as pieces would be noise there. */
  watch(): Disposable | undefined {
    if (this.#records.contacts.get(this.#turn.session.contactId).isGroup) return undefined;
    return every(this.#records.clock, SECOND_MS, () => {
      try {
        this.#tick();
      } catch (error) {
        reportFault(this.#records, 'Sending progress', error);
      }
    });
  }

  onText(readTextSoFar: () => string): void {
    this.#readText = readTextSoFar;
  }

  /** The part of the answer that the phone has not seen, also across a failover or a restart. */
  remainderOf(answer: string): { markdown: string; opening: boolean } {
    const shown = this.#shown();
    if (shown.paragraphs.length === 0) return { markdown: answer, opening: true };
    const all = paragraphs(answer);
    const rest = this.#continuation(shown, all, all.length);
    return { markdown: rest || phrases[this.#records.settings.get('language')].done, opening: false };
  }

  /** What the phone has seen of the step that is under way. */
  shownOfStep(): string {
    const { step, paragraphs: shown } = this.#shown();
    return step === this.#turn.step() ? shown.join('\n\n') : '';
  }

  forget(): void {
    forgetStreamed(this.#records.store, this.#turn.session.id);
  }

  #tick(): void {
    const { outbox, settings } = this.#records;
    const workedMs = this.#turn.workedMs();
    const quietMs = workedMs - this.#lastPostMs;
    if (quietMs < Math.min(this.#pieceGapMs, this.#signGapMs) || !outbox.canSpareSend(this.#turn.session.contactId))
      return;
    if (settings.get('reply.streaming') && quietMs >= this.#pieceGapMs && this.#postPiece()) {
      this.#pieceGapMs *= 2;
    } else if (quietMs >= this.#signGapMs) {
      this.#post(phrases[settings.get('language')].stillWorking(Math.round(workedMs / MINUTE_MS)), false);
      this.#signGapMs *= 2;
    }
  }

  #postPiece(): boolean {
    const { store, settings } = this.#records;
    const shown = this.#shown();
    const finished = finishedParagraphs(this.#readText());
    const start = sharedStart(shown.paragraphs, finished);
    let room = settings.get('reply.maxChars') * PIECE_SHARE;
    const overflow = finished.findIndex((paragraph, index) => index >= start && (room -= paragraph.length + 2) < 0);
    const end = overflow === -1 ? finished.length : overflow;
    if (end === start) return false;
    store.commit(() => {
      this.#post(this.#continuation(shown, finished, end), shown.paragraphs.length === 0);
      store.run(
        'INSERT OR REPLACE INTO streamed VALUES (?, ?, ?)',
        this.#turn.session.id,
        this.#turn.step(),
        JSON.stringify(finished.slice(0, end)),
      );
    });
    return true;
  }

  #post(markdown: string, opening: boolean): void {
    const { id, contactId } = this.#turn.session;
    this.#records.outbox.post({ contactId, sessionId: id, markdown, header: this.#turn.header(opening) });
    this.#lastPostMs = this.#turn.workedMs();
  }

  #continuation(shown: Shown, text: string[], end: number): string {
    const start = sharedStart(shown.paragraphs, text);
    const startedOver = shown.step === this.#turn.step() && start < shown.paragraphs.length;
    return joinBlocks(
      startedOver && phrases[this.#records.settings.get('language')].startedOver,
      ...text.slice(start, end),
    );
  }

  #shown(): Shown {
    const sql = 'SELECT step, paragraphs FROM streamed WHERE sessionId = ?';
    const row = this.#records.store.get<{ step: number; paragraphs: string }>(sql, this.#turn.session.id);
    return { step: row?.step, paragraphs: row ? (JSON.parse(row.paragraphs) as string[]) : [] };
  }
}

export function forgetStreamed(store: Store, sessionId: string): void {
  store.run('DELETE FROM streamed WHERE sessionId = ?', sessionId);
}

function sharedStart(shown: string[], text: string[]): number {
  const firstNew = text.findIndex((paragraph, index) => paragraph !== shown[index]);
  return firstNew === -1 ? text.length : firstNew;
}
