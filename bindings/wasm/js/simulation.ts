import type { Command } from "./declarations.js";
import { Handle } from "./handle.js";
import { packInputs, type Input } from "./input.js";
import { asBytes, toJson, type Bytes } from "./json.js";
import type { Level } from "./level.js";
import * as wasm from "./module.js";
import { Scenario } from "./scenario.js";
import { World } from "./world.js";

/** A state that {@link Simulation.save} has kept in the module's memory. */
export class State extends Handle {
  /** @internal */
  readonly raw: wasm.State;

  /** @internal */
  constructor(raw: wasm.State) {
    super();
    this.raw = raw;
  }
}

/** A match. The same level, start, inputs and commands give the same hashes here as in Rust, on any machine. */
export class Simulation extends World {
  /** @internal */
  readonly raw: wasm.Simulation;

  /** A match with no characters yet, at 1 to 1,000 ticks a second. Default: 60. */
  constructor(level: Level, tickRate?: number);
  /** A scenario at tick 0. Each step adds the scenario's own inputs and commands to those that it is given. */
  constructor(scenario: Scenario);
  constructor(source: Level | Scenario, tickRate = 60) {
    super();
    this.raw = source instanceof Scenario ? source.raw.simulation() : new wasm.Simulation(source.raw, tickRate);
  }

  /** Carries out commands between ticks, to set a match up, and throws at the first that is refused. */
  apply(...commands: Command[]): void {
    this.raw.apply(toJson(commands));
  }

  /**
   * Simulates one tick. A character holds its input, so `inputs` need list only the changes.
   *
   * A malformed input or command throws, and nothing is simulated. A command that cannot be carried out raises a
   * `refused` event.
   */
  step(inputs?: readonly Input[], commands?: readonly Command[]): void {
    this.raw.step(
      isEmpty("inputs", inputs) ? undefined : packInputs(inputs),
      isEmpty("commands", commands) ? undefined : toJson(commands),
    );
  }

  /** Keeps the state for a rollback. Give it an old one to overwrite, and nothing is allocated. */
  save(into?: State): State {
    if (!into) return new State(this.raw.save());
    this.raw.save_into(into.raw);
    return into;
  }

  /** Goes to a saved state or a snapshot of the same level. If it is refused, nothing changes. */
  restore(state: State | Bytes): void {
    if (state instanceof State) this.raw.restore(state.raw);
    else this.raw.restore_snapshot(asBytes(state));
  }

  /** Records every step from now on. Until it is finished, `apply` and `restore` throw. */
  startRecording(): void {
    this.raw.start_recording();
  }

  /** Ends the recording, and gives the replay file. */
  finishRecording(): Uint8Array {
    return this.raw.finish_recording();
  }
}

/** One object where a list belongs has no length, and must not pass for an empty list. */
function isEmpty(name: string, list?: readonly unknown[]): list is undefined {
  if (list !== undefined && !Array.isArray(list)) throw new TypeError(`\`${name}\` must be an array`);
  return !list?.length;
}
