import type { Settings } from "surefoot";

export const GROUPS = [
  "Run",
  "Jump and air",
  "Body",
  "Ground",
  "Crouch and slide",
  "Swim, fly and climb",
  "Mantle and wall",
  "Others",
  "Up",
  "Prop",
] as const;

/** A slider's minimum, maximum and step. A typed number may be outside it, up to the simulation's own limits. */
export type SliderRange = readonly [number, number, number];
type Presentation = readonly [group: (typeof GROUPS)[number], unit?: string, range?: SliderRange];

const SPEED: SliderRange = [0, 20, 0.1];
const ACCELERATION: SliderRange = [0, 120, 1];
const FRACTION: SliderRange = [0, 1, 0.01];
const TICKS: SliderRange = [0, 30, 1];

/** How the panel shows each setting. A setting that is missing here is a compile error. */
export const PRESENTATIONS: Record<keyof Settings, Presentation> = {
  max_speed: ["Run", "m/s", SPEED],
  sprint_speed: ["Run", "m/s", SPEED],
  acceleration: ["Run", "m/s²", ACCELERATION],
  deceleration: ["Run", "m/s²", ACCELERATION],

  jump_speed: ["Jump and air", "m/s", SPEED],
  gravity: ["Jump and air", "m/s²", [0, 60, 0.5]],
  jump_cutoff: ["Jump and air", "×", FRACTION],
  coyote_ticks: ["Jump and air", "ticks", TICKS],
  jump_buffer_ticks: ["Jump and air", "ticks", TICKS],
  air_jumps: ["Jump and air", "jumps", [0, 5, 1]],
  air_control: ["Jump and air", "×", FRACTION],
  air_deceleration: ["Jump and air", "m/s²", ACCELERATION],
  air_model: ["Jump and air"],
  air_wish_speed: ["Jump and air", "m/s", [0, 4, 0.02]],
  max_fall_speed: ["Jump and air", "m/s", [0, 100, 1]],

  radius: ["Body", "m", [0.05, 0.9, 0.01]],
  height: ["Body", "m", [0.6, 3, 0.05]],
  skin: ["Body", "m", [0.001, 0.05, 0.001]],
  foot: ["Body"],
  slide_budget: ["Body", "surfaces", [1, 64, 1]],
  min_move_distance: ["Body", "m", [0, 0.01, 0.0005]],
  mask: ["Body", "bits"],

  step_height: ["Ground", "m", FRACTION],
  slope_limit: ["Ground", "°", [0, 89, 1]],
  snap_distance: ["Ground", "m", FRACTION],
  steep_slopes: ["Ground"],
  slope_speed: ["Ground"],
  slope_momentum: ["Ground", "×", FRACTION],
  slide_boost: ["Ground", "m/s²", ACCELERATION],
  ramp_slide_speed: ["Ground", "m/s", SPEED],
  walk_off_ledges: ["Ground"],

  crouch_height: ["Crouch and slide", "m", [0.2, 2, 0.05]],
  crouch_speed: ["Crouch and slide", "m/s", SPEED],
  crouch_lifts_feet: ["Crouch and slide"],
  crouch_slide_speed: ["Crouch and slide", "m/s", SPEED],
  crouch_slide_deceleration: ["Crouch and slide", "m/s²", [0, 30, 0.5]],

  swim_speed: ["Swim, fly and climb", "m/s", SPEED],
  swim_acceleration: ["Swim, fly and climb", "m/s²", ACCELERATION],
  swim_depth: ["Swim, fly and climb", "×", FRACTION],
  buoyancy: ["Swim, fly and climb", "×", [0, 4, 0.05]],
  fly_speed: ["Swim, fly and climb", "m/s", SPEED],
  climb_speed: ["Swim, fly and climb", "m/s", SPEED],

  mantle_height: ["Mantle and wall", "m", [0, 3, 0.05]],
  mantle_seconds: ["Mantle and wall", "s", [0, 2, 0.05]],
  wall_run_seconds: ["Mantle and wall", "s", [0, 5, 0.1]],
  wall_run_gravity: ["Mantle and wall", "×", FRACTION],
  wall_jump_speed: ["Mantle and wall", "m/s", SPEED],

  collide_with_characters: ["Others"],
  push_characters: ["Others"],
  can_be_stood_on: ["Others"],
  mass: ["Others", "kg", [1, 300, 1]],
  push_strength: ["Others", "×", [0, 10, 0.1]],
  layers: ["Others", "bits"],

  up_mode: ["Up"],
  up_centre_x: ["Up", "m"],
  up_centre_y: ["Up", "m"],
  up_centre_z: ["Up", "m"],
  up_axis_x: ["Up"],
  up_axis_y: ["Up"],
  up_axis_z: ["Up"],

  prop_friction: ["Prop", "×", [0, 2, 0.05]],
  restitution: ["Prop", "×", FRACTION],
};
