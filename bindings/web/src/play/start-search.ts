// Finds where to start in a level that has no spawn points: it samples floors on a grid, joins those that a character
// can walk between, and ranks the connected regions.

import type { SpawnPoint, Vec3, World } from "surefoot";
import { DEFAULT_SETTINGS } from "../tuning/changes";

const MAX_COLUMN_COUNT = 64 * 64;
const MIN_CELL_SIZE = 0.75;
/** The most surfaces to look through in one column. */
const MAX_LAYER_COUNT = 32;
const MAX_REGION_COUNT = 8;
const MAX_VIEW_METRES = 200;
/** The weight of a floor that has the sky above it and another floor below, which is probably a roof. */
const ROOF_WEIGHT = 0.25;

const { radius, height, step_height: stepHeight } = DEFAULT_SETTINGS;
const DOWN: Vec3 = [0, -1, 0];

interface Floor {
  point: Vec3;
  weight: number;
  neighbours: Floor[];
}

/** The feet of a character above `point`, if it has room there. It is lifted enough to clear a walkable slope. */
export function findStandingPosition(world: World, [x, y, z]: Vec3): Vec3 | undefined {
  const position: Vec3 = [x, y + radius / 2, z];
  return world.overlaps({ position, radius, height }).every(({ obstacle }) => obstacle.collider === undefined)
    ? position
    : undefined;
}

/** The walkable floors with headroom under `top`, from the top down. */
function findFloors(world: World, [x, top, z]: Vec3, bottom: number): Floor[] {
  const floors: Floor[] = [];
  let isTopExposed = false;
  for (let layer = 0, y = top; layer < MAX_LAYER_COUNT && y > bottom; layer++) {
    const hit = world.castRay([x, y, z], DOWN, y - bottom + 1);
    if (!hit) break;
    if (hit.distance > 0 && hit.normal[1] > Math.SQRT1_2 && findStandingPosition(world, hit.point)) {
      floors.push({ point: hit.point, weight: 1, neighbours: [] });
      isTopExposed ||= layer === 0;
    }
    y = hit.point[1] - height / 2;
  }
  if (isTopExposed && floors.length > 1) floors[0].weight = ROOF_WEIGHT;
  return floors;
}

function canWalkBetween(world: World, { point: from }: Floor, { point: to }: Floor, cellSize: number): boolean {
  const offset: Vec3 = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  if (Math.abs(offset[1]) > Math.max(stepHeight, 0.75 * cellSize)) return false;
  return !world.castRay([from[0], from[1] + height / 2, from[2]], offset, Math.hypot(...offset));
}

function sampleFloors(world: World, min: Vec3, max: Vec3): Floor[] {
  const [width, depth] = [max[0] - min[0], max[2] - min[2]];
  const cellSize = Math.max(MIN_CELL_SIZE, Math.sqrt((width * depth) / MAX_COLUMN_COUNT), Math.max(width, depth) / 512);
  // Odd counts put a column at the centre.
  const [columnCount, rowCount] = [width, depth].map((size) => Math.floor(size / cellSize) | 1);
  const columns: Floor[][] = [];
  for (let index = 0; index < columnCount * rowCount; index++) {
    const [column, row] = [index % columnCount, Math.floor(index / columnCount)];
    const [x, z] = [min[0] + ((column + 0.5) / columnCount) * width, min[2] + ((row + 0.5) / rowCount) * depth];
    const earlier = [...(column > 0 ? columns[index - 1] : []), ...(row > 0 ? columns[index - columnCount] : [])];
    columns.push(findFloors(world, [x, max[1] + 1, z], min[1]));
    for (const floor of columns[index]) {
      for (const other of earlier.filter((other) => canWalkBetween(world, floor, other, cellSize))) {
        floor.neighbours.push(other);
        other.neighbours.push(floor);
      }
    }
  }
  return columns.flat();
}

/** Every floor that is reachable from `seeds`, in breadth-first order. */
function floodFill(seeds: Floor[]): Floor[] {
  const reached = new Set(seeds);
  for (const floor of reached) for (const neighbour of floor.neighbours) reached.add(neighbour);
  return [...reached];
}

/** The yaw, in steps of 45°, along which a character at `position` sees furthest. */
function findOpenYaw(world: World, [x, y, z]: Vec3): number {
  const measureView = (yaw: number) => {
    const radians = (yaw * Math.PI) / 180;
    return (
      world.castRay([x, y + height, z], [-Math.sin(radians), 0, -Math.cos(radians)], MAX_VIEW_METRES)?.distance ??
      MAX_VIEW_METRES
    );
  };
  return [0, 90, -90, 180, 45, -45, 135, -135].reduce((best, yaw) =>
    measureView(yaw) > measureView(best) ? yaw : best,
  );
}

/** A point in each of the largest walkable regions, best first. Each is as far as possible from its region's edges. */
export function findStartPoints(world: World): SpawnPoint[] {
  const bounds = world.level.bounds();
  if (!bounds) return [{ name: "", position: [0, 0, 0], yaw: 0 }];
  const unvisited = new Set(sampleFloors(world, bounds.min, bounds.max));
  const regions: { floors: Floor[]; score: number }[] = [];
  for (const seed of unvisited) {
    const floors = floodFill([seed]);
    for (const floor of floors) unvisited.delete(floor);
    regions.push({ floors, score: floors.reduce((sum, { weight }) => sum + weight, 0) });
  }
  const positions = regions
    .sort((left, right) => right.score - left.score)
    .slice(0, MAX_REGION_COUNT)
    .map(({ floors }) => floodFill(floors.filter(({ neighbours }) => neighbours.length < 4)).at(-1) ?? floors[0])
    .map(({ point }) => findStandingPosition(world, point) ?? point);
  const { min, max } = bounds;
  if (positions.length === 0) positions.push([(min[0] + max[0]) / 2, max[1] + 1, (min[2] + max[2]) / 2]);
  return positions.map((position) => ({ name: "", position, yaw: findOpenYaw(world, position) }));
}
