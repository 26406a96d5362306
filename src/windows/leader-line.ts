import type { Call } from './api.ts';

/** This window's way to whoever leads. While nobody does, calls wait, or fail for a reason that is known. */
export class LeaderLine {
  #route: Call | undefined;
  #waiting: ((route: Call) => void)[] = [];

  readonly call: Call = async (path, args) => {
    if (this.#route) return this.#route(path, args);
    return new Promise((resolve) => this.#waiting.push((route) => resolve(route(path, args))));
  };

  connect(route: Call): void {
    this.#route = route;
    for (const resume of this.#waiting.splice(0)) resume(route);
  }

  hold(): void {
    this.#route = undefined;
  }

  refuse(reason: Error): void {
    this.connect(() => Promise.reject(reason));
  }
}
