import type { Preset, Settings } from "./declarations.js";
import { toJson } from "./json.js";
import * as wasm from "./module.js";

/** What a character has unless it is given others. */
export function defaultSettings(): Settings {
  return JSON.parse(wasm.default_settings()) as Settings;
}

/** The defaults with these changes, rounded as a simulation holds them. It throws if a name or a value is invalid. */
export function resolveSettings(changes: Partial<Settings>): Settings {
  return JSON.parse(wasm.resolve_settings(toJson(changes))) as Settings;
}

/** The declaration of one setting, for an editor. */
export interface SettingDescription {
  name: keyof Settings;
  /** The field of Rust's `Settings` that holds it, such as `motor`. */
  group: string;
  /** Its meaning, unit and default, in Markdown. */
  documentation: string;
  type: "boolean" | "integer" | "number" | "choice";
  /** For a choice, the name of the Rust enum and the accepted values. */
  choice: { name: string; values: string[] } | null;
  /** Whether `"none"` is accepted in place of a number. */
  isOptional: boolean;
}

/** Every setting, in order of declaration. */
export function describeSettings(): SettingDescription[] {
  return JSON.parse(wasm.describe_settings()) as SettingDescription[];
}

export function listPresets(): Preset[] {
  return wasm.list_presets() as Preset[];
}

/** The settings of a preset. Its coyote time and jump buffer are converted to ticks at `tickRate`. */
export function presetSettings(name: Preset, tickRate: number): Settings {
  return JSON.parse(wasm.preset_settings(name, tickRate)) as Settings;
}

/** The settings of a prop: a ball, or with a height, an upright barrel. */
export function propSettings(prop: { radius: number; height?: number; mass: number; friction: number }): Settings {
  const { radius, height = 2 * radius, mass, friction } = prop;
  return JSON.parse(wasm.prop_settings(radius, height, mass, friction)) as Settings;
}
