/** An event source typed by a map from each event's name to its payload. Anyone may listen; only it may emit. */
export class Emitter<Events> {
  readonly #listeners: { [Name in keyof Events]?: Set<(payload: Events[Name]) => void> } = {};

  /** Returns a function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
    const listeners = (this.#listeners[name] ??= new Set());
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(payload);
  }
}

/** An emitter that the parts of one owner share. The owner hands out only its `on`. */
export class SharedEmitter<Events> extends Emitter<Events> {
  override emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    super.emit(name, payload);
  }
}
