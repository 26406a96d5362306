import type { StoreFault } from '../store/store.ts';

/** What a view shows; it reloads when its topic changes. */
export type Topic = 'state' | 'contacts' | 'sessions' | 'transcript' | 'memories' | 'jobs' | 'plugins' | 'agents';

/** Something the person at the desk should hear of now. The editor puts it into words. */
export type Alert =
  | { kind: 'store'; fault: StoreFault; path: string }
  /** Several sends in a row were taken without proof of delivery. */
  | { kind: 'unconfirmed-sends'; count: number }
  | { kind: 'stranger'; contactId: string; name: string };

export type BridgeEvent = { type: 'changed'; topics: Topic[] } | { type: 'alert'; alert: Alert };

export interface Desk {
  changed(...topics: Topic[]): void;
  alert(alert: Alert): void;
}
