import * as wasm from "./module.js";

export {
  Client,
  isToken,
  type ClientOptions,
  type ClientStatus,
  type ClientWorld,
  type MatchResult,
} from "./client.js";
export { placedId } from "./commands.js";
export type * from "./declarations.js";
export type { Obstacle, Quaternion, Rotation, Vec3 } from "./geometry.js";
export * from "./history.js";
export { botInput, encodeInput, type Controls, type Input } from "./input.js";
export type { Bytes } from "./json.js";
export * from "./level.js";
export type { Ledge, Probe, ProbeHit } from "./probe.js";
export type { Capsule, Filter, Hit, OrientedBox } from "./queries.js";
export * from "./random.js";
export * from "./replay.js";
export {
  tuningFingerprint,
  type AfterTickContext,
  type ReactContext,
  type Rules,
  type SeatInput,
  type TickContext,
} from "./rules.js";
export * from "./scenario.js";
export * from "./settings.js";
export * from "./simulation.js";
export * from "./smoother.js";
export type { EventUpdate } from "./updates.js";
export * from "./world.js";

/** Peers must agree on this, and a replay is verified only by its own. */
export const SIMULATION_VERSION: number = wasm.simulation_version();
