import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../../src/base/clock.ts';

/** Numbers that the service does not publish. All durations run on the simulator's clock. */
export const DEFAULT_LIMITS = Object.freeze({
  sendsPerMessage: 10,
  windowMs: DAY_MS,
  maxTextLength: 4000,
  /** One send more than this within `burstWindowMs` blocks the bot for `penaltyMs`. */
  burstSends: 2,
  burstWindowMs: SECOND_MS,
  penaltyMs: MINUTE_MS,
  pollHoldMs: 18 * SECOND_MS,
  batchSize: 100,
  qrLifeMs: 2 * MINUTE_MS,
  qrHoldMs: 30 * SECOND_MS,
  pinTries: 3,
});

export type Limits = Record<keyof typeof DEFAULT_LIMITS, number>;
