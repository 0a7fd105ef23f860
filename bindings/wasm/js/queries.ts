import { vectorAt, type Obstacle, type Rotation, type Vec3 } from "./geometry.js";

/** A capsule, placed by its feet as a character is. A height of up to twice the radius makes a sphere. */
export interface Capsule {
  position: Vec3;
  radius: number;
  height: number;
  /** Default: +Y. */
  up?: Vec3;
}

/** A box at any pose. */
export interface OrientedBox {
  /** Its centre. */
  position: Vec3;
  /** The full edge lengths. */
  size: Vec3;
  rotation?: Rotation;
}

/** Which things a query can hit. The default is every solid collider and every character. */
export interface Filter {
  mask?: number;
  sensors?: boolean;
  characters?: boolean;
  /** If false, characters are hit on their capsules even if they have hitboxes. */
  hitboxes?: boolean;
  /** If false, player clip is not hit. A ray never hits it. */
  playerClip?: boolean;
  skipColliders?: readonly number[];
  skipCharacters?: readonly number[];
}

/** What a query found. */
export interface Hit {
  obstacle: Obstacle;
  /** The tag of the hitbox that was hit. It is absent for a collider, or for a character's capsule. */
  hitbox?: number;
  /** For a ray or a sweep, how far it went. Otherwise the gap, which is negative by the depth of an overlap. */
  distance: number;
  point: Vec3;
  /** From the obstacle towards the query's shape. On an edge or a corner it is no face's own. */
  normal: Vec3;
  /** The normal of a face that holds the point. */
  surfaceNormal: Vec3;
}

const STRIDE = 13;

/** The numbers of a box, as `src/query.rs` reads them. Its rotation is last, because that has three numbers or four. */
export function packBox({ position, size, rotation = [0, 0, 0, 1] }: OrientedBox): number[] {
  return [...checkVector("position", position), ...checkVector("size", size), ...rotation];
}

/** A vector of another length would shift the numbers after it. */
export function checkVector(name: string, vector: readonly number[]): readonly number[] {
  if (vector.length !== 3) throw new TypeError(`\`${name}\` must be three numbers`);
  return vector;
}

export function unpackHits(packed: Float64Array): Hit[] {
  const hits: Hit[] = [];
  for (let at = 0; at < packed.length; at += STRIDE) {
    hits.push({
      obstacle: packed[at] ? { character: packed[at + 1] } : { collider: packed[at + 1] },
      ...(packed[at + 2] >= 0 && { hitbox: packed[at + 2] }),
      distance: packed[at + 3],
      point: vectorAt(packed, at + 4),
      normal: vectorAt(packed, at + 7),
      surfaceNormal: vectorAt(packed, at + 10),
    });
  }
  return hits;
}
