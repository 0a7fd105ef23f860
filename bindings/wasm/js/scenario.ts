import type { Settings } from "./declarations.js";
import { copyFiles } from "./files.js";
import { vectorAt, type Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import { encodeText, parseOptional, type Bytes } from "./json.js";
import { Level, LevelBuilder } from "./level.js";
import * as wasm from "./module.js";

/** One character, bot or prop of a scenario. */
export interface Member {
  id: number;
  /** It may be empty. */
  name: string;
  role: "character" | "bot" | "prop";
  profile: number;
  /** Where it starts. */
  position: Vec3;
  /** Its initial up direction, or `null` at the centre that up follows. */
  up: Vec3 | null;
}

/** The parts of a scenario's level that are not in its text. */
export interface ScenarioOptions {
  /** The files that it refers to, each by its `path` as written, and the buffers of a `.gltf` by their paths beside it. */
  files?: Record<string, Bytes>;
  /** A level to which the scenario's colliders and spawn points are added. The builder is not changed. */
  builder?: LevelBuilder;
}

/** A level, characters and their inputs, from the text of a TOML file. */
export class Scenario extends Handle {
  /** @internal */
  readonly raw: wasm.Scenario;
  #level?: Level;

  /** `source` is the text, or the file's bytes in UTF-8 or UTF-16. `name` is what errors call it. */
  constructor(source: string | Bytes, name = "scenario", { files = {}, builder }: ScenarioOptions = {}) {
    super();
    this.raw = new wasm.Scenario(encodeText(source), name, (builder ?? new LevelBuilder()).raw, copyFiles(files));
  }

  /** The `path` of each level file that a scenario refers to, which are the keys that `files` needs. */
  static listLevelPaths(source: string | Bytes, name = "scenario"): string[] {
    return wasm.Scenario.list_level_paths(encodeText(source), name);
  }

  get level(): Level {
    return (this.#level ??= new Level(this.raw.level()));
  }

  override free(): void {
    this.#level?.free();
    super.free();
  }

  /** How many ticks it lasts. */
  get ticks(): number {
    return this.raw.ticks();
  }

  /** The settings that a member starts with, by its `profile`. */
  profileSettings(profile: number): Settings | undefined {
    return parseOptional(this.raw.profile_settings(profile)) as Settings | undefined;
  }

  /** Its characters, then its bots, then its props. Each one's index is its id. */
  cast(): Member[] {
    return JSON.parse(this.raw.cast()) as Member[];
  }

  /** The settings of its top-level `[controller]` table. */
  settings(): Settings {
    return JSON.parse(this.raw.settings()) as Settings;
  }

  /** The up direction that its `[controller]` gives a character at `position`, unless that is the centre that up follows. */
  computeUp(position: Vec3): Vec3 | undefined {
    const up = this.raw.compute_up(new Float64Array(position));
    return up && vectorAt(up, 0);
  }

  /** What the author should check in its level files. */
  warnings(): string[] {
    return this.raw.warnings();
  }
}
