import { stripVTControlCharacters } from 'node:util';
import { redact } from '../../text/redact.ts';

/** Far more than is shown, so that a secret that reaches into the shown part is still seen whole. */
const KEPT_CHARS = 16_000;

/** About one screen of a phone. */
const SHOWN_LINES = 15;
const SHOWN_CHARS = 1000;

/** The end of what a terminal printed, in constant memory. */
export class OutputTail {
  #raw = '';
  #isCut = false;

  add(data: string): void {
    this.#raw += data;
    if (this.#raw.length <= 2 * KEPT_CHARS) return;
    this.#raw = this.#raw.slice(-KEPT_CHARS);
    this.#isCut = true;
  }

  /** As the terminal showed it, and redacted. */
  text(): string {
    const lines = stripVTControlCharacters(this.#raw)
      .split('\n')
      .map((line) => (line.split('\r').findLast(Boolean) ?? '').replace(/(?!\t)\p{Cc}/gu, '').trimEnd());
    const whole = this.#isCut && lines.length > 1 ? lines.slice(1) : lines;
    const shown = redact(whole.join('\n')).trimEnd().split('\n').slice(-SHOWN_LINES).join('\n').replace(/^\n+/, '');
    return shown.length > SHOWN_CHARS ? `…${shown.slice(-SHOWN_CHARS).toWellFormed()}` : shown;
  }
}
