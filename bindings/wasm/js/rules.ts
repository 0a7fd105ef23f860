import type { Command } from "./declarations.js";
import { encodeInput, packInputs, type Controls, type Input } from "./input.js";
import { asBytes, encodeText, toJson, type Bytes } from "./json.js";
import * as wasm from "./module.js";
import { World } from "./world.js";

/** What the rules can use in {@link Rules.afterTick}. It is valid only during the callback. */
export interface AfterTickContext<Event> {
  /** Before the step in `tick`, where its events and contacts must not be read; after the step otherwise. */
  readonly world: World;
  /** Raises one of the game's own events. It must be JSON data. */
  emit(event: Event): void;
}

/** What the rules can use in {@link Rules.react}. */
export interface ReactContext<Event> extends AfterTickContext<Event> {
  /** Issues commands, which run before the step if issued in `tick`, and as `react` returns if issued there. */
  command(...commands: Command[]): void;
}

/** What the rules can use in {@link Rules.tick}. */
export interface TickContext<Event> extends ReactContext<Event> {
  /** The seats whose players have left for good since the last tick. */
  readonly releasedSeats: readonly number[];
  /** Sets characters' inputs, which hold until they are set again. */
  steer(...inputs: Input[]): void;
}

/**
 * A game's rules. A tick runs again whenever an input was mispredicted, so each callback must depend only on its
 * arguments and on constants, and change only `state`.
 *
 * Inputs and the state are bytes, which are hashed, recorded and sent exactly as those of the C interface are.
 */
export interface Rules<Event = never> {
  /** Names the rules in handshakes and replays. Change it when they change. */
  readonly name: string;
  /** The size of one player's input in bytes, up to 64. All zeros must mean idle. */
  readonly inputSize: number;
  /** The size of the game's state in bytes, up to 16 MiB. */
  readonly stateSize: number;
  /** The constants that the rules read. Handshakes and replays check their hash, and refuse another. */
  readonly tuning?: string | Bytes;
  /** Turns the players' inputs into movement, before the step. An empty seat is `null`. */
  tick(state: DataView, players: readonly (DataView | null)[], context: TickContext<Event>): void;
  /** Responds to the step's events and contacts with commands, which take effect in the same tick. */
  react?(state: DataView, context: ReactContext<Event>): void;
  /** Reads the result of the tick, including that of `react`. */
  afterTick?(state: DataView, context: AfterTickContext<Event>): void;
  /** Changes a copy of the previous input into a guess at the next, by clearing what should not repeat. */
  predict?(input: DataView): void;
  /** Whether an event from a re-simulation is the occurrence that `previous` reported. Default: their JSON is equal. */
  isSameEvent?(previous: Event, next: Event): boolean;
}

/** The hash of the rules' `tuning` in hexadecimal, if they have any. Peers must agree on it. */
export function tuningFingerprint<Event>(rules: Rules<Event>): string | undefined {
  return wasm.tuning_fingerprint(new RulesAdapter(rules));
}

/** A seat's input: the rules' bytes or, for plain movement, controls or their encoding. */
export type SeatInput = Controls | Bytes | DataView;

export function encodeSeatInput(input: SeatInput, hasRules: boolean): Uint8Array {
  const isBytes = input instanceof ArrayBuffer || ArrayBuffer.isView(input);
  return isBytes || hasRules ? asBytes(input as Bytes) : encodeInput(input);
}

/** The callbacks in the order in which they run. */
const PHASES = ["tick", "react", "afterTick"] as const;
type Phase = (typeof PHASES)[number];

/** The world, as the running callback sees it. */
class CallbackWorld extends World {
  readonly #raw = new wasm.RulesWorld();
  phase?: Phase;

  get raw(): wasm.RulesWorld {
    if (!this.phase) throw new Error("the rules' context and its `world` can be used only during a callback");
    return this.#raw;
  }

  /** Returns `raw`, unless the callback that is running comes after `lastPhase`. */
  getRawUntil(lastPhase: Phase, method: string): wasm.RulesWorld {
    if (this.phase && PHASES.indexOf(this.phase) > PHASES.indexOf(lastPhase)) {
      throw new Error(
        `\`${method}\` cannot be called in \`${this.phase}\`: the last callback for it is \`${lastPhase}\``,
      );
    }
    return this.raw;
  }
}

/**
 * `Callbacks` in `src/rules.rs`. An exception cannot unwind through Rust, so the first one is kept for
 * {@link RulesAdapter.rethrow}. The arrays that the module passes in are views of its memory, and are copied at once.
 */
export class RulesAdapter<Event> {
  readonly name: string;
  readonly inputSize: number;
  readonly stateSize: number;
  readonly tuning?: Uint8Array;
  readonly #rules: Rules<Event>;
  #world = new CallbackWorld();
  #failure?: { error: unknown };

  constructor(rules: Rules<Event>) {
    if (typeof rules.name !== "string" || typeof rules.tick !== "function") {
      throw new TypeError("`rules` must have a string `name` and a function `tick`");
    }
    this.#rules = rules;
    this.name = rules.name;
    this.inputSize = rules.inputSize;
    this.stateSize = rules.stateSize;
    this.tuning = rules.tuning === undefined ? undefined : encodeText(rules.tuning);
  }

  /** Calls `body`, and throws what a callback has thrown in it or before it, since the match is invalid from then on. */
  static rethrow<Event, Result>(adapter: RulesAdapter<Event> | undefined, body: () => Result): Result {
    const checkFailure = () => {
      if (adapter && adapter.#failure) throw adapter.#failure.error;
    };
    checkFailure();
    try {
      return body();
    } finally {
      checkFailure();
    }
  }

  /** Discards the world, which caches its level. */
  resetWorld(): void {
    this.#world = new CallbackWorld();
  }

  tick(state: Uint8Array, packedPlayers: Uint8Array, releasedSeats: Uint16Array): Uint8Array | undefined {
    const [packed, stride] = [packedPlayers.slice(), 1 + this.inputSize];
    const players = Array.from({ length: packed.length / stride }, (_, seat) => {
      const offset = seat * stride;
      return packed[offset] ? new DataView(packed.buffer.slice(offset + 1, offset + stride)) : null;
    });
    const context = this.#createContext([...releasedSeats]);
    return this.#runPhase("tick", state, (view) => this.#rules.tick(view, players, context));
  }

  react(state: Uint8Array): Uint8Array | undefined {
    return (
      this.#rules.react && this.#runPhase("react", state, (view) => this.#rules.react?.(view, this.#createContext()))
    );
  }

  afterTick(state: Uint8Array): Uint8Array | undefined {
    if (!this.#rules.afterTick) return undefined;
    return this.#runPhase("afterTick", state, (view) => this.#rules.afterTick?.(view, this.#createContext()));
  }

  predict(trimmedInput: Uint8Array): Uint8Array | undefined {
    if (!this.#rules.predict) return undefined;
    const input = new Uint8Array(this.inputSize);
    input.set(trimmedInput.subarray(0, this.inputSize));
    this.#catchFailure(() => this.#rules.predict?.(new DataView(input.buffer)));
    return input;
  }

  isSameEvent(previous: string, next: string): boolean {
    const compare = () => this.#rules.isSameEvent?.(JSON.parse(previous) as Event, JSON.parse(next) as Event);
    return Boolean(this.#catchFailure(compare));
  }

  #createContext(releasedSeats: number[] = []): TickContext<Event> {
    const world = this.#world;
    return {
      world,
      releasedSeats,
      steer: (...inputs) => world.getRawUntil("tick", "steer").steer(packInputs(inputs)),
      command: (...commands) => world.getRawUntil("react", "command").command(toJson(commands)),
      emit: (event) => world.raw.emit(toJson(event ?? null)),
    };
  }

  #runPhase(phase: Phase, state: Uint8Array, callback: (state: DataView) => void): Uint8Array {
    const copy = state.slice();
    this.#world.phase = phase;
    this.#catchFailure(() => callback(new DataView(copy.buffer)));
    this.#world.phase = undefined;
    return copy;
  }

  #catchFailure<Result>(callback: () => Result): Result | undefined {
    try {
      return this.#failure ? undefined : callback();
    } catch (error) {
      this.#failure = { error };
      return undefined;
    }
  }
}
