import type { Vec3 } from "./geometry.js";
import { parseOptional, toJson } from "./json.js";

/** A surface that a {@link Probe} found. */
export interface ProbeHit {
  collider: number;
  point: Vec3;
  /** From the surface towards the character. */
  normal: Vec3;
  /** How far the character can move before it touches the surface. */
  distance: number;
}

/** A walkable top that a character can climb on to. */
export interface Ledge {
  collider: number;
  /** A point on the top, at its edge. */
  point: Vec3;
  /** Horizontal, from the face below the ledge towards the character. */
  normal: Vec3;
  /** The height of `point` above the feet. */
  height: number;
  /** The position of the feet once the character stands on the top. */
  standingPosition: Vec3;
}

/** The queries that the built-in movement modes make about one character. Each reads the world's current tick. */
export class Probe {
  readonly #run: (request: unknown) => unknown;

  /** @internal */
  constructor(runProbe: (json: string) => string | undefined, position?: Vec3) {
    this.#run = (request) => parseOptional(runProbe(toJson([request, position])));
  }

  /** The ground that the character would stand on after moving down by at most `maxDistance`. */
  findGround(maxDistance: number): ProbeHit | undefined {
    return this.#run({ ground: { maxDistance } }) as ProbeHit | undefined;
  }

  /** The nearest surface within 15° of vertical and within `maxDistance`. With zero, it is the wall that it touches. */
  findWall(maxDistance: number): ProbeHit | undefined {
    return this.#run({ wall: { maxDistance } }) as ProbeHit | undefined;
  }

  /** The ledge within `maxDistance` along `direction` whose top is at most `maxHeight` above the feet, and has room. */
  findLedge(direction: Vec3, maxDistance: number, maxHeight: number): Ledge | undefined {
    return this.#run({ ledge: { direction, maxDistance, maxHeight } }) as Ledge | undefined;
  }

  /** The length of the character's axis that is in water. */
  measureSubmersion(): number {
    return this.#run("submersion") as number;
  }
}
