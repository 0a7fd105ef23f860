import { asBytes, readMagic, type Bytes } from "./json.js";
import * as wasm from "./module.js";
import { RulesAdapter, type Rules } from "./rules.js";
import { World, type Difference } from "./world.js";

/** Options for reading a file that may be damaged. */
export interface DamageOptions {
  /** Reads a damaged file up to its last good tick, as if it were cut short there. By default it throws. */
  stopAtDamage?: boolean;
}

/** A replay or a desync dump, played back by the simulation version that recorded it. It starts at its first tick. */
export class Replay extends World {
  /** @internal */
  readonly raw: wasm.Replay;

  constructor(bytes: Bytes, { stopAtDamage = false }: DamageOptions = {}) {
    super();
    this.raw = new wasm.Replay(asBytes(bytes), stopAtDamage);
  }

  get firstTick(): number {
    return this.raw.first_tick();
  }

  get lastTick(): number {
    return this.raw.last_tick();
  }

  /** Whether it is a desync dump. A dump plays the states that it holds, even those that are out of sync. */
  get isDump(): boolean {
    return this.raw.is_dump();
  }

  get simulationVersion(): number {
    return this.raw.simulation_version();
  }

  /** Plays one tick, or gives `false` at the last. It throws if the hash is not the recorded one. */
  step(): boolean {
    return this.raw.step();
  }

  /** Goes forwards or back to a tick, by way of the keyframe before it. Its events and contacts can then be read. */
  seek(tick: number): void {
    this.raw.seek(tick);
  }
}

/** What verifying a replay found. */
export interface Verdict {
  /** As `surefoot verify --json` gives it. */
  status: "ok" | "mismatch" | "cut_short" | "other_version";
  /** How many ticks were simulated and gave what was recorded. */
  ticks: number;
  /** The tick that the last of those led to. */
  lastGoodTick: number;
  /** With `stopAtDamage`, the offset of the first byte that does not match its checksum, if there is one. */
  damageOffset: number | null;
  /** The hash after those ticks, unless there is a mismatch or an unknown version. */
  finalHash: string | null;
  /** The hash of the whole match up to there, which identifies it. It is `null` when `finalHash` is. */
  historyHash: string | null;
  simulationVersion: number;
  /** Its level's fingerprint. */
  level: string;
  /** The game whose own rules it was played by. */
  game: string | null;
  /** Whether those rules were run too, which they are for `movement` and for the `rules` option. */
  checkedGame: boolean;
  mismatch: { tick: number; message: string; differences: Difference[] } | null;
}

/** Options for work that reads whole replays. */
export interface ProgressOptions {
  /** Called with the fraction of the bytes that has been read, from 0 to 1. It must not throw. */
  onProgress?: (fraction: number) => void;
}

/** `ReadCounter` in `src/replay.rs`. */
function createReadCounter(totalByteCount: number, { onProgress }: ProgressOptions) {
  let readByteCount = 0;
  return { add: (byteCount: number) => onProgress?.((readByteCount += byteCount) / (totalByteCount || 1)) };
}

/** Whether the bytes begin as a replay or a desync dump does. */
export function isReplay(bytes: Bytes): boolean {
  return wasm.is_replay(readMagic(bytes));
}

export interface VerifyOptions<Event> extends DamageOptions, ProgressOptions {
  /** Also runs these on the recorded inputs. A replay of another game or another tuning then throws. */
  rules?: Rules<Event>;
}

/** Simulates a replay again and checks every tick. */
export function verify<Event>(replay: Bytes, options: VerifyOptions<Event> = {}): Verdict {
  const [bytes, adapter] = [asBytes(replay), options.rules && new RulesAdapter(options.rules)];
  const run = () =>
    wasm.verify(bytes, createReadCounter(bytes.length, options), options.stopAtDamage ?? false, adapter);
  return JSON.parse(RulesAdapter.rethrow(adapter, run)) as Verdict;
}

/** What comparing two recordings found. */
export interface Comparison {
  /** What `surefoot diff` says. */
  message: string;
  parting: {
    /** The first tick that differs. */
    tick: number;
    /** A word, such as `input`, `command`, `setting`, `level` or `state`. */
    cause: string;
    differences: Difference[];
  } | null;
}

/** Finds the first tick at which two replays or dumps part, and why. */
export function diff(left: Bytes, right: Bytes, options: ProgressOptions = {}): Comparison {
  const counter = createReadCounter(left.byteLength + right.byteLength, options);
  return JSON.parse(wasm.diff(asBytes(left), asBytes(right), counter)) as Comparison;
}
