import { type Clock, SECOND_MS, sleep } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Settings } from '../settings/settings.ts';
import { type Store, StoreError } from '../store/store.ts';
import type { Desk } from './events.ts';

/** How long work waits after the disk has failed it. */
export const DISK_RETRY_MS = 5 * SECOND_MS;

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

/** Logs work that failed and will be tried again; the desk hears of it when the disk is the cause. */
export function reportFault({ log, desk }: Pick<Core, 'log' | 'desk'>, work: string, error: unknown): void {
  log.error(`${work} failed: ${describeError(error)}`);
  if (error instanceof StoreError) desk.alert({ kind: 'store', fault: error.fault, path: error.path });
}

/** Tries the work until the disk takes it, or the bridge closes. */
export async function untilWritten(core: Core, work: string, action: () => void): Promise<void> {
  while (!core.closing.aborted) {
    try {
      return action();
    } catch (error) {
      reportFault(core, work, error);
      await sleep(core.clock, DISK_RETRY_MS, core.closing);
    }
  }
}
