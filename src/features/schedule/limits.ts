import { HOUR_MS, MINUTE_MS } from '../../base/clock.ts';

/** Per chat. Every run takes a send and may cost a model call, and a guest's are paid for by the owner. */
export const LIMITS = {
  admin: { jobs: 20, minGapMs: 5 * MINUTE_MS },
  guest: { jobs: 5, minGapMs: HOUR_MS },
};

/** Whoever edits the settings is at the desk and pays, so any cron expression will do. */
export const SETTINGS_MIN_GAP_MS = MINUTE_MS;
