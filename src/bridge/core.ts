import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Settings } from '../settings/settings.ts';
import type { Store } from '../store/store.ts';
import type { Desk } from './events.ts';

/** What every part of the bridge stands on. */
export interface Core {
  dataFolder: string;
  store: Store;
  settings: Settings;
  clock: Clock;
  log: Log;
  desk: Desk;
  /** Aborts when this window stops leading. */
  closing: AbortSignal;
}
