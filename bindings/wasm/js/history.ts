import { asBytes, type Bytes } from "./json.js";
import * as wasm from "./module.js";
import { RulesAdapter, encodeSeatInput, type Rules, type SeatInput } from "./rules.js";
import type { Simulation } from "./simulation.js";
import { parseUpdates, type EventUpdate } from "./updates.js";
import { World } from "./world.js";

export interface HistoryOptions<Event> {
  /** The number of seats. Each is at first predicted to hold an idle player. */
  seats: number;
  /** How many ticks it may run past the last confirmed one. Default: 8. */
  window?: number;
  /** How many confirmed ticks it keeps, for {@link History.writeDump} and {@link History.checksumsAt}. Default: 8. */
  keptTicks?: number;
  /** Default: plain movement, in which the player in seat n steers character n. */
  rules?: Rules<Event>;
  /** The rules' initial state. Default: zeros. */
  state?: Bytes;
}

/** The whole state of a match between two ticks. */
export interface MatchSnapshot {
  movement: Uint8Array;
  game: Uint8Array;
}

/**
 * A match that runs ahead of its inputs, predicts those that are missing, and rolls back when it was wrong.
 *
 * In each frame: `setInput` for whatever has arrived, `advance`, `confirm` until it returns false, and `settle`. Then
 * read and draw it as any other world. If the rules throw, every later call that would run them throws that error.
 */
export class History<Event = never> extends World {
  /** @internal */
  readonly raw: wasm.History;
  readonly #adapter?: RulesAdapter<Event>;

  /** Starts from a copy of the state of `start`. A scenario's inputs and commands are not played. */
  constructor(start: Simulation, { seats, window = 8, keptTicks = 8, rules, state }: HistoryOptions<Event>) {
    super();
    this.#adapter = rules && new RulesAdapter(rules);
    this.raw = new wasm.History(start.raw, seats, window, keptTicks, state && asBytes(state), this.#adapter);
  }

  /** The tick that {@link advance} will simulate. `tick` is behind it while a rollback is only partly simulated. */
  get nextTick(): number {
    return this.raw.next_tick();
  }

  /** The oldest tick that is not confirmed. */
  get confirmedTick(): number {
    return this.raw.confirmed_tick();
  }

  /** How many ticks have been simulated a second time or more. */
  get resimulatedTicks(): number {
    return this.raw.resimulated_ticks();
  }

  /** A copy of the rules' state at `tick`. */
  gameState(): DataView {
    return new DataView(this.raw.game_state().buffer);
  }

  /** Gives a seat's input, or `null` if it is empty. It throws if `tick` is confirmed or beyond the window. */
  setInput(tick: number, seat: number, input: SeatInput | null): void {
    this.raw.set_input(tick, seat, input === null ? undefined : encodeSeatInput(input, this.#adapter !== undefined));
  }

  /** Tells the rules on `tick` that the player in `seat` has left for good. */
  releaseSeat(tick: number, seat: number): void {
    this.raw.release_seat(tick, seat);
  }

  /** Simulates one more tick, after any that late inputs have changed. Returns false if the window is full. */
  advance(): boolean {
    return this.#simulate(() => this.raw.advance());
  }

  /** Simulates again the ticks that late inputs have changed, and returns the event updates since the last call. */
  settle(): EventUpdate<Event>[] {
    return parseUpdates(this.#simulate(() => this.raw.settle()));
  }

  /** Confirms the oldest tick, and returns true, if it has been reached and has every seat's input. */
  confirm(): boolean {
    return this.#simulate(() => this.raw.confirm(false));
  }

  /** Confirms the oldest tick, with predictions for any inputs that are missing. */
  forceConfirm(): void {
    this.#simulate(() => this.raw.confirm(true));
  }

  /** The checksums of the state before a tick that is kept or reached. Peers compare those of confirmed ticks. */
  checksumsAt(tick: number): { movement: bigint; game: bigint } | undefined {
    const checksums = this.#simulate(() => this.raw.checksums_at(tick));
    return checksums && { movement: checksums[0], game: checksums[1] };
  }

  /** The state that the confirmed ticks have led to, for a peer that joins late or is out of sync. */
  confirmedSnapshot(): MatchSnapshot {
    return { movement: this.raw.confirmed_movement(), game: this.raw.confirmed_game() };
  }

  /** Replaces the confirmed state. If its tick is not `confirmedTick`, later inputs are forgotten. */
  restore({ movement, game }: MatchSnapshot): void {
    this.raw.restore(asBytes(movement), asBytes(game));
  }

  /** Goes back to the confirmed state, as at the end of a match. Later inputs are forgotten and their events cancelled. */
  forgetPredictions(): void {
    this.raw.forget_predictions();
  }

  /** The kept ticks as a desync dump. */
  writeDump(): Uint8Array {
    return this.raw.write_dump();
  }

  /** Records each tick as it is confirmed. Until it is finished, `restore` throws. */
  startRecording(): void {
    this.raw.start_recording();
  }

  /** Ends the recording, and gives the replay file. */
  finishRecording(): Uint8Array {
    return this.raw.finish_recording();
  }

  #simulate<Result>(body: () => Result): Result {
    return RulesAdapter.rethrow(this.#adapter, body);
  }
}
