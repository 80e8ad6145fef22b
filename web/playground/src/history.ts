const MOST_STATES = 200;

/** A value with undo and redo. Changes are drafts until they are committed, as one step. */
export class History<State> {
  #states: State[];
  #index = 0;
  #draft: State | undefined;

  constructor(
    first: State,
    private readonly onChange: (state: State) => void,
  ) {
    this.#states = [first];
  }

  get current(): State {
    return this.#draft ?? this.#states[this.#index]!;
  }

  get canUndo(): boolean {
    return this.#index > 0;
  }

  get canRedo(): boolean {
    return this.#index < this.#states.length - 1;
  }

  draft(state: State): void {
    this.#draft = state;
    this.onChange(state);
  }

  commit(state: State | undefined = this.#draft): void {
    if (!state) return;
    this.#states = [...this.#states.slice(0, this.#index + 1), state].slice(-MOST_STATES);
    this.#goTo(this.#states.length - 1);
  }

  dropDraft(): void {
    if (this.#draft) this.#goTo(this.#index);
  }

  undo(): void {
    if (this.canUndo) this.#goTo(this.#index - 1);
  }

  redo(): void {
    if (this.canRedo) this.#goTo(this.#index + 1);
  }

  #goTo(index: number): void {
    this.#index = index;
    this.#draft = undefined;
    this.onChange(this.current);
  }
}
