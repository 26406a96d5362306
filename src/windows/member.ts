import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Call } from './api.ts';
import type { Peers } from './peers.ts';

interface Leadership<LeaderApi> {
  api: LeaderApi;
  /** No other window leads until this has settled. */
  stop(): Promise<void>;
}

export interface WindowOptions<LeaderApi, WindowApi> {
  /** Windows that share this data folder share a leader. */
  folder: string;
  log: Log;
  clock: Clock;
  /** What the leader may ask of this window. */
  windowApi: WindowApi;
  /** Runs when this window wins the lock. If it throws, it must leave nothing running. */
  lead(peers: Peers<WindowApi>): Promise<Leadership<LeaderApi>>;
}

/** This window, as both of its roles need it. */
export interface Member<LeaderApi, WindowApi> extends WindowOptions<LeaderApi, WindowApi> {
  windowId: string;
  leaving: AbortSignal;
  onLeaderReady(call: Call, isLeader: boolean): void;
}
