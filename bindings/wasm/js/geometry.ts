/** `[x, y, z]`. Axes are right-handed, and lengths are in metres. */
export type Vec3 = readonly [number, number, number];

/** `[x, y, z, w]`. */
export type Quaternion = readonly [number, number, number, number];

/** A quaternion, or degrees about the fixed X axis, then Y, then Z. */
export type Rotation = Quaternion | Vec3;

/** Something that can be hit. */
export type Obstacle = { collider: number; character?: undefined } | { character: number; collider?: undefined };

/** The three numbers that start at `index`. */
export function vectorAt(numbers: Float64Array, index: number): Vec3 {
  return [numbers[index], numbers[index + 1], numbers[index + 2]];
}
