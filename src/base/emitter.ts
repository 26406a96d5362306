export type Subscribe<T> = (listener: (event: T) => void) => Disposable;

export class Emitter<T = void> {
  readonly #listeners = new Set<(event: T) => void>();

  readonly on: Subscribe<T> = (listener) => {
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => void this.#listeners.delete(listener) };
  };

  emit(event: T): void {
    for (const listener of this.#listeners) listener(event);
  }
}
