import { setImmediate } from 'node:timers/promises';
import type { Clock } from '../../src/base/clock.ts';

interface Timer {
  dueAt: number;
  action: () => void;
  handle?: NodeJS.Timeout;
}

/** Runs along with real time, `speed` times as fast, and can be pushed ahead. Sockets stay real beside it. */
export class TestClock implements Clock {
  readonly #timers = new Set<Timer>();
  readonly #speed: number;
  readonly #realStart = performance.now();
  #origin: number;

  constructor({ speed = 1, start = Date.now() } = {}) {
    this.#speed = speed;
    this.#origin = start;
  }

  get pendingTimers() {
    return this.#timers.size;
  }

  now() {
    return Math.floor(this.#origin + (performance.now() - this.#realStart) * this.#speed);
  }

  after(delayMs: number, action: () => void) {
    const timer: Timer = { dueAt: this.now() + delayMs, action };
    this.#timers.add(timer);
    this.#arm(timer);
    return { [Symbol.dispose]: () => this.#cancel(timer) };
  }

  /** Leaps ahead as a computer that slept does: each timer that fell due fires once, in order. */
  async advance(ms: number) {
    this.#origin += ms;
    for (const timer of [...this.#timers].sort((a, b) => a.dueAt - b.dueAt)) {
      if (this.#timers.has(timer)) this.#check(timer);
    }
    await setImmediate();
  }

  #arm(timer: Timer) {
    clearTimeout(timer.handle);
    const realMs = Math.min((timer.dueAt - this.now()) / this.#speed, 2 ** 31 - 1);
    timer.handle = setTimeout(() => this.#check(timer), Math.max(0, realMs)).unref();
  }

  #check(timer: Timer) {
    if (timer.dueAt > this.now()) return this.#arm(timer);
    this.#cancel(timer);
    timer.action();
  }

  #cancel(timer: Timer) {
    clearTimeout(timer.handle);
    this.#timers.delete(timer);
  }
}
