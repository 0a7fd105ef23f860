import type { ClientWorld } from "./client.js";
import { vectorAt, type Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { History } from "./history.js";
import * as wasm from "./module.js";
import type { World } from "./world.js";

/** Where to draw a character. */
export interface RenderPose {
  position: Vec3;
  /** Its feet with steps smoothed out. Add the eye height along `up` for a first-person camera. */
  cameraPosition: Vec3;
  up: Vec3;
  /** Where it faces at a yaw of zero. A turning platform carries this round. */
  forward: Vec3;
  height: number;
}

/** How {@link Smoother.follow} eases away the error that a rollback reveals. */
export interface Correction {
  /** The time constant of the error's decay, in seconds. Default: 0.1. */
  timeConstant: number;
  /** A larger error, in metres, is corrected at once. Default: 3. */
  maxDistance: number;
}

/** Follows one character, and gives its pose at any moment between the last two ticks. Make a new one after a teleport. */
export class Smoother extends Handle {
  /** @internal */
  readonly raw: wasm.Smoother;

  constructor(character: number, correction?: Correction) {
    super();
    this.raw = new wasm.Smoother(character);
    if (correction) this.raw.set_correction(correction.timeConstant, correction.maxDistance);
  }

  /** Call this once for each tick that is shown, and not for those that are simulated again. */
  observe(world: World): void {
    world.raw.show_to(this.raw);
  }

  /** For a match that rolls back, call this once in each frame in place of {@link observe}. It smooths corrections. */
  follow<Event>(world: History<Event> | ClientWorld): void {
    world.raw.lead(this.raw);
  }

  /** The pose `fraction` of the way from the tick before last to the last, if the character is there. */
  pose(fraction: number): RenderPose | undefined {
    const packed = this.raw.pose(fraction);
    if (!packed) return undefined;
    const [position, cameraPosition, up, forward] = [0, 3, 6, 9].map((index) => vectorAt(packed, index));
    return { position, cameraPosition, up, forward, height: packed[12] };
  }
}
