import type { Vec3 } from "./geometry.js";
import * as wasm from "./module.js";

/** What a player asks for. What is left out is idle. Give at most one way to move. */
export interface Controls {
  /** A world direction, where length 1 is the character's top speed. */
  move?: Vec3;
  /** A world velocity to accelerate towards, in m/s. */
  velocity?: Vec3;
  /** Metres to move in each tick, with no acceleration, gravity or jump. */
  displacement?: Vec3;
  /** Horizontal metres to move in each tick, as from an animation. Gravity, jumping and steps still apply. */
  rootMotion?: Vec3;
  /** With `right`, first-person movement along `yaw`, from −1 to 1. */
  forward?: number;
  right?: number;
  /** Which way to face: degrees anticlockwise from the character's own forward, which starts at −Z. */
  yaw?: number;
  /** Degrees above the horizon, which tilt `forward` while swimming, flying or climbing. */
  pitch?: number;
  /** A jump starts when this goes down. */
  jump?: boolean;
  crouch?: boolean;
  /** Selects `sprint_speed`. */
  sprint?: boolean;
  /** Falls through one-way platforms. */
  drop?: boolean;
  bytes?: undefined;
}

/** One character's controls, or the 16 bytes from {@link encodeInput}. It holds until the character is given another. */
export type Input = { character: number } & (Controls | { bytes: Uint8Array });

const INPUT_BYTES = 16;
const STRIDE = 7;
const STILL: Vec3 = [0, 0, 0];
const FIELDS = new Set(
  "character move velocity displacement rootMotion forward right yaw pitch jump crouch sprint drop bytes".split(" "),
);
const Kind = { move: 0, velocity: 1, displacement: 2, local: 3, rootMotion: 4, bytes: 5 };

/** Reused, so that a tick makes no garbage: the view for each count of inputs, on one buffer that grows. */
let views = [new Float64Array()];

/** Lays inputs out as `src/input.rs` reads them. The next call overwrites the result. */
export function packInputs(inputs: readonly Input[]): Float64Array {
  const length = inputs.length * STRIDE;
  if (views[0].buffer.byteLength < length * Float64Array.BYTES_PER_ELEMENT) {
    views = [new Float64Array(2 * length).subarray(0, 0)];
  }
  const packed = (views[inputs.length] ??= new Float64Array(views[0].buffer, 0, length));
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    for (const key in input) if (!FIELDS.has(key)) throw new TypeError(`an input has no field \`${key}\``);
    packed[index * STRIDE] = input.character;
    if (input.bytes === undefined) packControls(input, packed, index * STRIDE);
    else packBytes(input.bytes, packed, index * STRIDE);
  }
  return packed;
}

function packControls(controls: Controls, packed: Float64Array, at: number): void {
  const { move, velocity, displacement, rootMotion, forward, right, pitch } = controls;
  const local = forward !== undefined || right !== undefined;
  if (Number(local) + (move ? 1 : 0) + (velocity ? 1 : 0) + (displacement ? 1 : 0) + (rootMotion ? 1 : 0) > 1) {
    throw new TypeError(
      "an input takes only one of `move`, `velocity`, `displacement`, `rootMotion`, and `forward` with `right`",
    );
  }
  const vector = move ?? velocity ?? displacement ?? rootMotion ?? STILL;
  packed[at + 1] = local
    ? Kind.local
    : velocity
      ? Kind.velocity
      : displacement
        ? Kind.displacement
        : rootMotion
          ? Kind.rootMotion
          : Kind.move;
  packed[at + 2] = forward ?? vector[0];
  packed[at + 3] = right ?? vector[1];
  packed[at + 4] = local ? (pitch ?? 0) : vector[2];
  packed[at + 5] = controls.yaw ?? 0;
  packed[at + 6] =
    (controls.jump ? 1 : 0) | (controls.crouch ? 2 : 0) | (controls.drop ? 4 : 0) | (controls.sprint ? 8 : 0);
}

function packBytes(bytes: Uint8Array, packed: Float64Array, at: number): void {
  if (bytes.length !== INPUT_BYTES) throw new RangeError(`\`bytes\` must be a Uint8Array of ${INPUT_BYTES} bytes`);
  packed[at + 1] = Kind.bytes;
  for (let word = 0; word < 4; word++) {
    const first = 4 * word;
    packed[at + 2 + word] =
      (bytes[first] | (bytes[first + 1] << 8) | (bytes[first + 2] << 16) | (bytes[first + 3] << 24)) >>> 0;
  }
}

/** The exact 16 bytes that the simulation holds for these controls, to send to peers in any language. */
export function encodeInput(controls: Controls): Uint8Array {
  return wasm.encode_input(packInputs([{ ...controls, character: 0 }]));
}

/** What a seeded wanderer presses on a tick, as the 16 bytes of an {@link Input}. */
export function botInput(seed: number, tick: number, tickRate: number): Uint8Array {
  return wasm.bot_input(seed, tick, tickRate);
}
