import { TestClock } from './clock.ts';

/** A reading of a clock, taken at a moment that every process on this machine can place. */
export interface ClockReading {
  speed: number;
  now: number;
  monotonicMs: number;
}

const monotonicMs = () => Number(process.hrtime.bigint()) / 1e6;

/** The simulators' clock, of which each window process runs a copy. */
export class SharedClock extends TestClock {
  readonly speed: number;
  readonly followers = new Set<(leapMs: number) => void>();

  constructor({ speed = 1, start = Date.now() } = {}) {
    super({ speed, start });
    this.speed = speed;
  }

  static from({ speed, now, monotonicMs: takenAt }: ClockReading) {
    return new SharedClock({ speed, start: now + (monotonicMs() - takenAt) * speed });
  }

  read(): ClockReading {
    return { speed: this.speed, now: this.now(), monotonicMs: monotonicMs() };
  }

  /** A frozen window makes the leap when it thaws. */
  override advance(ms: number) {
    for (const follow of this.followers) follow(ms);
    return super.advance(ms);
  }
}
