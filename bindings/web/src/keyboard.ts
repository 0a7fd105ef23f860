import { claimKey } from "./focus";

/** The keyboard's actions in one tick or frame. */
export interface KeyState<Action> {
  /** Down now, or tapped since the last poll. */
  held: Set<Action>;
  /** Pressed since the last poll. */
  pressed: Set<Action>;
}

/** +1, −1 or 0, from a pair of opposite actions. */
export function readAxis<Action>({ held }: KeyState<Action>, positive: Action, negative: Action): number {
  return Number(held.has(positive)) - Number(held.has(negative));
}

export class Keyboard<Action extends string> {
  readonly #downCodes = new Set<string>();
  #pressed = new Set<Action>();

  /** `bindings` is keyed by physical position, so that every layout has the same shape. */
  constructor(private readonly bindings: Record<string, Action>) {}

  /** Tracks the keys until `signal` is aborted. */
  listen(signal: AbortSignal): void {
    const handlePress = (event: KeyboardEvent) => {
      if (!(event.code in this.bindings) || !claimKey(event)) return;
      if (!event.repeat) this.#pressed.add(this.bindings[event.code]);
      this.#downCodes.add(event.code);
    };
    this.#downCodes.clear();
    this.#pressed.clear();
    addEventListener("keydown", handlePress, { signal });
    addEventListener("keyup", ({ code }) => this.#downCodes.delete(code), { signal });
    // A key that is released in another window raises no event here.
    addEventListener("blur", () => this.#downCodes.clear(), { signal });
  }

  poll(): KeyState<Action> {
    const pressed = this.#pressed;
    this.#pressed = new Set();
    return { pressed, held: new Set([...pressed, ...[...this.#downCodes].map((code) => this.bindings[code])]) };
  }
}
