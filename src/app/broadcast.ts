import { MINUTE_MS } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Alert, BridgeEvent, Desk, Topic } from '../bridge/events.ts';
import type { Host, Windows } from './host.ts';

/** Changes are gathered for this long, which also keeps the views' work off the reply's path. */
const GATHER_MS = 40;

/** A full disk fails again every few seconds. */
const REPEAT_ALERT_MS = 10 * MINUTE_MS;

/** Tells every window what has changed. */
export class Broadcast implements Desk, Disposable {
  readonly #host: Host;
  readonly #windows: Windows;
  readonly #topics = new Set<Topic>();
  readonly #alertedAt = new Map<string, number>();
  #timer: Disposable | undefined;
  #closed = false;

  constructor(host: Host, windows: Windows) {
    this.#host = host;
    this.#windows = windows;
  }

  changed(...topics: Topic[]): void {
    if (this.#closed) return;
    for (const topic of topics) this.#topics.add(topic);
    this.#timer ??= this.#host.clock.after(GATHER_MS, () => {
      this.#timer = undefined;
      this.#send({ type: 'changed', topics: [...this.#topics] });
      this.#topics.clear();
    });
  }

  alert(alert: Alert): void {
    const now = this.#host.clock.now();
    const key = alert.kind === 'store' ? alert.fault : alert.kind;
    if (now - (this.#alertedAt.get(key) ?? -Infinity) < REPEAT_ALERT_MS) return;
    this.#alertedAt.set(key, now);
    this.#send({ type: 'alert', alert });
  }

  [Symbol.dispose](): void {
    this.#closed = true;
    this.#timer?.[Symbol.dispose]();
  }

  #send(event: BridgeEvent): void {
    for (const window of this.#windows.all()) {
      window
        .notify(event)
        .catch((error: unknown) => this.#host.log.debug(`A window missed an event: ${describeError(error)}`));
    }
  }
}
