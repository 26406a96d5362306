import { Emitter, type Subscribe } from '../base/emitter.ts';

export interface Peer<WindowApi> {
  id: string;
  api: WindowApi;
}

/** The open windows as the leader sees them, its own included. */
export interface Peers<WindowApi> {
  /** While `lead` runs, this holds only the leader's own window. */
  windows(): Peer<WindowApi>[];
  /** Fires for each window once `lead` has returned, for the leader's own first. */
  onJoin: Subscribe<Peer<WindowApi>>;
  onLeave: Subscribe<Peer<WindowApi>>;
}

export class Roster<WindowApi> implements Peers<WindowApi> {
  readonly #windows: Set<Peer<WindowApi>>;
  readonly #joined = new Emitter<Peer<WindowApi>>();
  readonly #left = new Emitter<Peer<WindowApi>>();
  readonly onJoin = this.#joined.on;
  readonly onLeave = this.#left.on;

  constructor(own: Peer<WindowApi>) {
    this.#windows = new Set([own]);
  }

  windows(): Peer<WindowApi>[] {
    return [...this.#windows];
  }

  add(peer: Peer<WindowApi>): void {
    this.#windows.add(peer);
    this.#joined.emit(peer);
  }

  remove(peer: Peer<WindowApi>): void {
    if (this.#windows.delete(peer)) this.#left.emit(peer);
  }

  /** Tells nobody: a leader that has stopped must not hear of windows leaving. */
  clear(): void {
    this.#windows.clear();
  }
}
