import { copyFiles } from "./files.js";
import type { Quaternion, Rotation, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import { asBytes, parseOptional, readMagic, toJson, type Bytes } from "./json.js";
import * as wasm from "./module.js";

type Numbers = readonly number[] | Float32Array | Float64Array | Uint16Array | Uint32Array;

/** A shape in its own frame. Those with a size are centred, and heights are whole and along Y. */
export type Shape =
  | { type: "box"; size: Vec3 }
  | { type: "sphere"; radius: number }
  | { type: "capsule" | "cylinder"; radius: number; height: number }
  /** The convex hull of x, y, z, x, y, z, … */
  | { type: "hull"; points: Numbers }
  /** The union of several convex hulls, each given as `points` is. */
  | { type: "compound"; hulls: readonly Numbers[] }
  /** Three coordinates for each vertex, and three indices for each triangle. Both sides block. */
  | { type: "mesh"; vertices: Numbers; indices: Numbers }
  /** Rows of `columns` heights along X. It is solid below unless it is a `sheet`; `holes` are `[column, row]`. */
  | {
      type: "heightfield";
      columns: number;
      cellSize: readonly [number, number];
      heights: Numbers;
      holes?: readonly (readonly [number, number])[];
      sheet?: boolean;
    };

/** How a collider treats what touches it. */
export interface Surface {
  /** It is met only by a mask that shares a bit with these. Default: 1. */
  layers: number;
  /** Anything the game likes, such as a material. */
  tag: number;
  /** Blocks nothing, and reports characters that enter and leave. */
  sensor: boolean;
  /** Blocks only a character that comes down on it. */
  oneWay: boolean;
  /** Carries what stands on it at this velocity, in its own frame. */
  conveyor: Vec3;
  /** Multiplies acceleration and deceleration. Ice is about 0.1. Default: 1. */
  grip: number;
  /** Marks a mover as a body of the game's own physics, with this mass. Pushes on it are reported. */
  dynamicMass: number | null;
  /** Makes it a volume to swim or climb in, which blocks nothing and reports characters as a sensor does. */
  volume: "water" | "ladder" | null;
  /** Blocks characters, and lets rays pass. */
  playerClip: boolean;
}

/** How a mover moves. */
export type Motion =
  /** `spin` is a rotation vector in degrees a second. */
  | { type: "constant"; velocity?: Vec3; spin?: Vec3 }
  /** A loop, whose last waypoint must be the collider's own pose. `rotation` defaults to the collider's. */
  | { type: "waypoints"; waypoints: readonly { position: Vec3; rotation?: Rotation; seconds: number }[] }
  /** The game moves it with `setMoverPose`. */
  | { type: "driven" };

/** A collider to add to a level. */
export interface NewCollider {
  /** A shape of its own, or the id of one that it shares. */
  shape: Shape | number;
  position?: Vec3;
  rotation?: Rotation;
  motion?: Motion;
  surface?: Partial<Surface>;
  enabled?: boolean;
  name?: string;
}

/** A collider of a level, where it starts, or one that a command has placed. */
export interface Collider {
  id: number;
  shape: number;
  position: Vec3;
  rotation: Quaternion;
  surface: Surface;
  /** A placed collider has none. */
  name?: string;
}

/** A place for a player to start. */
export interface SpawnPoint {
  name: string;
  position: Vec3;
  /** Degrees about +Y, from −Z. */
  yaw: number;
}

/** A door, a trigger, an item or any other object that a game's rules interpret. */
export interface Entity {
  /** Its type, such as `func_door`. It may be empty. */
  class: string;
  /** The name by which other entities refer to it. It may be empty. */
  name: string;
  position: Vec3;
  rotation: Quaternion;
  /** Its keys and values, as the author wrote them. Numbers are in the source file's units and axes. */
  properties: Record<string, string>;
  /** The length of one of the source file's units, in metres. */
  unitLength: number;
  /** The ids of the colliders that it owns. */
  colliders: readonly number[];
}

/** What a level file cannot say for itself. */
export interface FileOptions {
  /** Metres to one of the file's units. Default: 1/32 for a `.map`, and 1 for the rest. */
  scale?: number;
  /** The distance between a heightmap's samples, along X and Z. */
  cellSize?: readonly [number, number];
  /** The height of full white in a heightmap. */
  maxHeight?: number;
  /** The samples in each row of a raw heightmap that is not square. */
  columns?: number;
  maxTriangles?: number;
  /** The mode whose entities to import from a `.map`. Default: every entity. */
  gameMode?: "easy" | "normal" | "hard" | "deathmatch";
  /** Whether every mesh of a glTF collides, even if the file marks its collision geometry. */
  allMeshes?: boolean;
  /** Where the file's origin is put. */
  position?: Vec3;
  /** How the file is turned about its origin. `[-90, 0, 0]` suits a file in which Z is up. */
  rotation?: Rotation;
  /** The files that a `.gltf` refers to, by their paths from it. */
  buffers?: Record<string, Bytes>;
}

/** Builds a {@link Level}. Each part is checked as it is added. */
export class LevelBuilder extends Handle {
  /** @internal */
  readonly raw = new wasm.LevelBuilder();

  /** Adds a shape for colliders to share or for commands to place, and gives its id. */
  addShape(shape: Shape): number {
    return this.raw.add_shape(toJson(shape));
  }

  /** Adds a collider, and gives its id. */
  addCollider(collider: NewCollider): number {
    const shape = typeof collider.shape === "object" ? this.addShape(collider.shape) : collider.shape;
    return this.raw.add_collider(toJson({ ...collider, shape }));
  }

  addSpawnPoint(point: Partial<SpawnPoint> & { position: Vec3 }): void {
    this.raw.add_spawn_point(toJson(point));
  }

  /** Adds an entity. Its colliders must have been added, and must not belong to another entity. */
  addEntity(entity: Partial<Omit<Entity, "rotation"> & { rotation: Rotation }>): void {
    this.raw.add_entity(toJson(entity));
  }

  /** Adds colliders to the group `name`, which {@link Level.find} then lists. */
  addToGroup(name: string, colliders: readonly number[]): void {
    this.raw.add_to_group(name, toJson(colliders));
  }

  /** Adds an OBJ, glTF, Quake map, heightmap or baked level, known by its name, and gives warnings for its author. */
  addFile(name: string, bytes: Bytes, { buffers = {}, ...options }: FileOptions = {}): string[] {
    return this.raw.add_file(name, asBytes(bytes), toJson(options), copyFiles(buffers));
  }

  build(): Level {
    return new Level(this.raw.build());
  }
}

/** Whether the bytes begin as those from {@link Level.toBytes} or `surefoot bake` do. */
export function isBakedLevel(bytes: Bytes): boolean {
  return wasm.is_baked_level(readMagic(bytes));
}

/** The shapes and colliders of a match. It never changes. */
export class Level extends Handle {
  /** @internal */
  readonly raw: wasm.Level;

  /** @internal */
  constructor(raw: wasm.Level) {
    super();
    this.raw = raw;
  }

  /** Reads what {@link Level.toBytes} or `surefoot bake` wrote. */
  static fromBytes(bytes: Bytes): Level {
    return new Level(wasm.Level.from_bytes(asBytes(bytes)));
  }

  /** The exact level, for peers to share. */
  toBytes(): Uint8Array {
    return this.raw.to_bytes();
  }

  /** A hash in hexadecimal, which peers must agree on. */
  get fingerprint(): string {
    return this.raw.fingerprint();
  }

  /** The box round its colliders, if it has any. */
  bounds(): { min: Vec3; max: Vec3 } | null {
    return JSON.parse(this.raw.bounds()) as { min: Vec3; max: Vec3 } | null;
  }

  /** Its colliders, in order of id. */
  colliders(): Collider[] {
    return JSON.parse(this.raw.colliders()) as Collider[];
  }

  /** The ids of the colliders that have this name, or are in the group of this name. */
  find(name: string): Uint32Array {
    return this.raw.find(name);
  }

  /** The entities that have this name or this class, or without one, every entity. */
  entities(name?: string): Entity[] {
    return JSON.parse(this.raw.entities(name)) as Entity[];
  }

  /** The entity that owns a collider. */
  owner(collider: number): Entity | undefined {
    return parseOptional(this.raw.owner(collider)) as Entity | undefined;
  }

  /** The ids of the colliders that move. */
  movers(): Uint32Array {
    return this.raw.movers();
  }

  spawnPoints(): SpawnPoint[] {
    return JSON.parse(this.raw.spawn_points()) as SpawnPoint[];
  }

  shapeType(shape: number): Shape["type"] {
    return this.raw.shape_type(shape) as Shape["type"];
  }

  /** A shape's surface, to draw: nine coordinates for each triangle, anticlockwise from outside. */
  triangles(shape: number): Float32Array {
    return this.raw.triangles(shape);
  }
}
