import type { Mode, Settings, TickEvent } from "./declarations.js";
import type { Obstacle, Quaternion, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import { parseOptional, toJson } from "./json.js";
import { Level, type Collider } from "./level.js";
import * as wasm from "./module.js";
import { Probe } from "./probe.js";
import { checkVector, packBox, unpackHits, type Capsule, type Filter, type Hit, type OrientedBox } from "./queries.js";

/** Where each field lies among one character's numbers in {@link World.poses}. Vectors take three, and flags are 0 or 1. */
export const Pose = {
  id: 0,
  profile: 1,
  /** An index into {@link FOOTINGS}. */
  footing: 2,
  /** The feet. */
  position: 3,
  up: 6,
  facing: 9,
  radius: 12,
  height: 13,
  active: 14,
  stride: 15,
} as const;

/** Where each field lies among one mover's numbers in {@link World.moverPoses}. The rotation is a quaternion. */
export const MoverPose = { position: 0, rotation: 3, stride: 7 } as const;

export const FOOTINGS = ["grounded", "sliding", "airborne"] as const;

/** A surface that a character touched. */
export interface Contact extends Omit<Hit, "distance" | "hitbox"> {
  /** How fast the two were closing, in m/s. */
  closingSpeed: number;
}

/** A velocity that applies on top of a character's mode. */
export interface LayeredMove {
  velocity: Vec3;
  remainingTicks: number;
  blend: "add" | "horizontal" | "override";
}

/** A rope from the centre of a character's capsule. */
export interface Tether {
  /** The other end, in the frame of `collider` or, with none, in the world frame. */
  anchor: Vec3;
  length: number;
  collider: number | null;
}

/** A hitbox in the world frame. A capsule's axis is its Y. */
export interface PosedHitbox {
  tag: number;
  shape:
    | { type: "sphere"; radius: number }
    | { type: "capsule"; radius: number; height: number }
    | { type: "box"; size: Vec3 };
  /** Its centre. */
  position: Vec3;
  rotation: Quaternion;
}

/** One character or prop, at one tick. */
export interface Character {
  id: number;
  /** Which entry of the table holds its settings. */
  profile: number;
  /** Its feet. */
  position: Vec3;
  /** On the ground, this is across up and relative to the ground. */
  velocity: Vec3;
  up: Vec3;
  facing: Vec3;
  height: number;
  footing: (typeof FOOTINGS)[number];
  mode: Mode;
  /** In the `custom` mode, the `customMode` of the latest move request. */
  customMode: number | null;
  /** How many of its `air_jumps` it has used. */
  airJumpCount: number;
  /** Oldest first. */
  layeredMoves: LayeredMove[];
  tether: Tether | null;
  /** What it stands or slides on. */
  ground: Obstacle | null;
  /** In the air, this is up. */
  groundNormal: Vec3;
  touching: { sides: boolean; up: boolean; down: boolean };
  buttons: { jump: boolean; crouch: boolean; drop: boolean; sprint: boolean };
  active: boolean;
  /** Whether it is inside something, and on its way out. */
  overlapping: boolean;
  /** The sensors that it is in. */
  sensors: number[];
  /** Those of the last step. There are none at rest, or after a restore. */
  contacts: Contact[];
}

/** One field in which two states differ, with both values as text. */
export interface Difference {
  /** The character that has the field, if any. */
  character: number | null;
  field: string;
  left: string;
  right: string;
}

const UP: Vec3 = [0, 1, 0];

/** A match at one tick, to read and to query: a `Simulation`, a `Replay`, a `History`, or the `world` of a client or of rules. */
export abstract class World extends Handle {
  /** @internal */
  abstract override readonly raw: wasm.Simulation | wasm.Replay | wasm.History | wasm.Client | wasm.RulesWorld;
  #level?: Level;

  get level(): Level {
    return (this.#level ??= new Level(this.raw.level()));
  }

  override free(): void {
    this.#level?.free();
    super.free();
  }

  get tick(): number {
    return this.raw.tick() >>> 0;
  }

  get tickRate(): number {
    return this.raw.tick_rate();
  }

  /** The hash of the whole state, in hexadecimal. It is the same on every machine and in every language. */
  hash(): string {
    return this.raw.hash();
  }

  /** The whole state, to store or to send. */
  snapshot(): Uint8Array {
    return this.raw.snapshot();
  }

  /** Every field in which this state, on the left, differs from that of `other`. */
  differences(other: World): Difference[] {
    const state = other.raw.save();
    try {
      return JSON.parse(this.raw.differences(state)) as Difference[];
    } finally {
      state.free();
    }
  }

  /** Every character and prop in order of id, laid out as {@link Pose} says. The array is the caller's to keep. */
  poses(): Float64Array {
    return this.raw.poses();
  }

  /** Every mover in the order of {@link Level.movers}, laid out as {@link MoverPose} says. */
  moverPoses(): Float64Array {
    return this.raw.mover_poses();
  }

  character(id: number): Character | undefined {
    return parseOptional(this.raw.character(id)) as Character | undefined;
  }

  /** A character's settings, including those changed for it alone. */
  characterSettings(id: number): Settings | undefined {
    return parseOptional(this.raw.character_settings(id)) as Settings | undefined;
  }

  /** A character's hitboxes as queries hit them, in order of tag. */
  hitboxes(id: number): PosedHitbox[] {
    return JSON.parse(this.raw.hitboxes(id)) as PosedHitbox[];
  }

  /** The ground, wall, ledge and water queries for a character, as if its feet were at `position` if that is given. */
  probe(id: number, position?: Vec3): Probe {
    return new Probe((json) => this.raw.probe(id, json), position);
  }

  /** The number of entries in the table of settings, which is the id for a new one. */
  get profileCount(): number {
    return this.raw.profile_count();
  }

  settings(profile: number): Settings | undefined {
    return parseOptional(this.raw.settings(profile)) as Settings | undefined;
  }

  /** What happened in the last step. */
  events(): TickEvent[] {
    const json = this.raw.events();
    return json === undefined ? [] : (JSON.parse(json) as TickEvent[]);
  }

  /** The colliders that commands have placed. */
  placed(): Collider[] {
    return JSON.parse(this.raw.placed()) as Collider[];
  }

  /** The ids of the colliders that are switched off. */
  disabledColliders(): Uint32Array {
    return this.raw.disabled_colliders();
  }

  /** The first thing that a ray meets. */
  castRay(origin: Vec3, direction: Vec3, maxDistance: number, filter?: Filter): Hit | undefined {
    return this.#ask(wasm.Query.Ray, [...origin, ...direction, maxDistance], filter).at(0);
  }

  /** The first thing that a capsule touches as it moves. */
  sweep({ position, up = UP, radius, height }: Capsule, displacement: Vec3, filter?: Filter): Hit | undefined {
    return this.#ask(wasm.Query.Sweep, [...position, ...up, ...displacement, radius, height], filter).at(0);
  }

  /** Everything that a capsule overlaps, deepest first. */
  overlaps({ position, up = UP, radius, height }: Capsule, filter?: Filter): Hit[] {
    return this.#ask(wasm.Query.Overlaps, [...position, ...up, radius, height], filter);
  }

  /** As {@link sweep}, for a box. A box that touches a surface can slide along it. */
  sweepBox(box: OrientedBox, displacement: Vec3, filter?: Filter): Hit | undefined {
    return this.#ask(wasm.Query.SweepBox, [...checkVector("displacement", displacement), ...packBox(box)], filter).at(
      0,
    );
  }

  /** As {@link overlaps}, for a box. An overlap of less than 0.1 mm is not reported. */
  overlapsBox(box: OrientedBox, filter?: Filter): Hit[] {
    return this.#ask(wasm.Query.OverlapsBox, packBox(box), filter);
  }

  /** The nearest point of anything within `maxDistance`. */
  closestPoint(point: Vec3, maxDistance: number, filter?: Filter): Hit | undefined {
    return this.#ask(wasm.Query.ClosestPoint, [...point, maxDistance], filter).at(0);
  }

  #ask(query: wasm.Query, numbers: number[], filter?: Filter): Hit[] {
    return unpackHits(this.raw.query(query, new Float64Array(numbers), filter && toJson(filter)));
  }
}
